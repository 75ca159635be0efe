import { api, type Summary } from "../platform";
import { show } from "../state/route";
import { Store } from "../state/store";

/** Changes whenever the composer should take the focus. */
export const focusRequests = new Store(null);

export function titleOf(summary: Summary | undefined): string {
  return summary?.title || "New conversation";
}

export function beginConversation(): void {
  show(null);
  focusRequests.set(null);
}

export function openConversation(summary: Summary): void {
  show(summary.id);
  focusRequests.set(null);
  void api.setCurrentProject(summary.folder);
}

export async function openProject(): Promise<void> {
  if (await api.chooseProject()) beginConversation();
}
