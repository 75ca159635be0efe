import { api, type Summary } from "../platform";
import { show } from "../state/route";
import { Store } from "../state/store";

/** Changes whenever the composer should take the focus. */
export const focusRequests = new Store(null);

export function focusComposer(): void {
  focusRequests.set(null);
}

export function titleOf(summary: Summary | undefined): string {
  return summary?.title || "New conversation";
}

/** Shows a conversation, ready to be written to. */
export function enterConversation(id: string | null): void {
  show(id);
  focusComposer();
}

export function beginConversation(): void {
  enterConversation(null);
}

export function openConversation(summary: Summary): void {
  enterConversation(summary.id);
  void api.setCurrentProject(summary.folder);
}

export async function openProject(): Promise<void> {
  if (await api.chooseProject()) beginConversation();
}
