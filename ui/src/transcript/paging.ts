import { api, type Edge, type History } from "../platform";
import { report } from "../state/alerts";
import type { TranscriptMirror } from "../state/topics";

/** How many screens ahead of the reader a page is loaded. */
const SCREENS_AHEAD = 1.5;

/** Gives a function that loads the next page if the reader is near an end of what is loaded. */
export function pager(conversation: string, mirror: TranscriptMirror): (scroller: HTMLElement) => void {
  // The row at the end that was last asked about. Until its page is in, it is not asked again.
  let asked: string | undefined;
  return (scroller) => {
    const edge = mirror.head && nearEdge(scroller, mirror.head.history);
    const outermost = edge ? mirror.ids.at(edge === "older" ? 0 : -1) : undefined;
    if (outermost === asked) return;
    asked = outermost;
    if (edge) api.loadPage(conversation, edge).catch(report);
  };
}

function nearEdge({ scrollTop, scrollHeight, clientHeight }: HTMLElement, history: History): Edge | null {
  const margin = clientHeight * SCREENS_AHEAD;
  if (history.hasOlder && scrollTop < margin) return "older";
  return history.hasNewer && scrollHeight - clientHeight - scrollTop < margin ? "newer" : null;
}
