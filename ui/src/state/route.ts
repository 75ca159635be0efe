// The conversation that is shown. It is kept in the address, so a reload of the page returns to it.

import { Store } from "./store";

/** Null while a new conversation is being written. */
export const shownConversation = new Store<string | null>(decodeURIComponent(location.hash.slice(1)) || null);

export function addressOf(conversation: string | null): string {
  return `#${encodeURIComponent(conversation ?? "")}`;
}

export function show(conversation: string | null): void {
  history.replaceState(null, "", addressOf(conversation));
  shownConversation.set(conversation);
}
