import { beginConversation } from "../conversation/actions";
import { shownConversation } from "../state/route";
import { conversations } from "../state/topics";

/** Leaves the shown conversation when it drops out of the list, whoever archived or deleted it. */
export function leaveRemovedConversations(): void {
  // A new conversation may be shown before it is listed, so being absent is not enough.
  let listed: string | undefined;
  function check(): void {
    const wasListed = listed === shownConversation.value;
    listed = conversations.get(shownConversation.value ?? undefined)?.id;
    if (wasListed && listed === undefined) beginConversation();
  }
  conversations.subscribe(check);
  shownConversation.subscribe(check);
}
