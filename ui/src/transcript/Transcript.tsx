import { ArrowDown } from "lucide-react";
import { use, useRef, type KeyboardEvent, type MouseEvent, type ReactElement } from "react";
import { Boundary } from "../common/Boundary";
import { Button } from "../common/Button";
import { api } from "../platform";
import { useSelected, useStore } from "../state/store";
import type { TranscriptMirror } from "../state/topics";
import { BlockView } from "./BlockView";
import { ScopeContext } from "./context";
import type { Follower } from "./follower";
import { TurnDialog } from "./TurnDialog";
import { proposedChange } from "./turns";
import { useFeed } from "./useFeed";
import "./transcript.css";

export function showLatest(conversation: string, mirror: TranscriptMirror, follower: Follower): void {
  follower.follow();
  if (mirror.head?.history.hasNewer) void api.goTo(conversation, "latest");
}

export function Transcript({
  mirror,
  follower,
}: {
  mirror: TranscriptMirror;
  follower: Follower;
}): ReactElement {
  const { conversation } = use(ScopeContext);
  const scroller = useRef<HTMLDivElement>(null);
  const feed = useFeed(conversation, mirror, follower, scroller);
  const isFollowing = useSelected(follower, ({ isFollowing }) => isFollowing);
  const change = useStore(proposedChange);

  async function showEarliest(): Promise<void> {
    follower.stop();
    if (mirror.head?.history.hasOlder) {
      const arrived = mirror.until(({ head }) => !head?.history.hasOlder);
      await api.goTo(conversation, "earliest");
      await arrived;
      await new Promise(requestAnimationFrame);
    }
    follower.stop();
    feed.scrollToOffset(0);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Home" && event.key !== "End") return;
    event.preventDefault();
    if (event.key === "Home") void showEarliest();
    else showLatest(conversation, mirror, follower);
  }

  // What the reader opens must stay under the pointer.
  function onClick({ target }: MouseEvent): void {
    if (target instanceof Element && target.closest("[aria-expanded=false]")) follower.stop();
  }

  return (
    <>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- it scrolls by keyboard */}
      <div
        role="feed"
        aria-label="Transcript"
        tabIndex={0}
        ref={scroller}
        onKeyDown={onKeyDown}
        onClickCapture={onClick}
      >
        <div className="column feed" ref={feed.containerRef}>
          {feed.getVirtualItems().map(({ key, index }) => (
            <div key={key} data-index={index} ref={feed.measureElement}>
              <Boundary>
                <BlockView mirror={mirror} id={String(key)} />
              </Boundary>
            </div>
          ))}
        </div>
      </div>
      {change?.conversation === conversation && <TurnDialog mirror={mirror} change={change} />}
      {!isFollowing && (
        <Button
          className="to-latest"
          icon={ArrowDown}
          label="Go to the latest"
          onClick={() => showLatest(conversation, mirror, follower)}
        />
      )}
    </>
  );
}
