import { toast } from "../common/Toast";
import { openConversation, titleOf } from "../conversation/actions";
import { api, type Summary } from "../platform";
import { shownConversation } from "../state/route";

export function isWorking({ mark }: Summary): boolean {
  return mark === "running" || mark === "waiting";
}

/** Archives a conversation, and offers to undo that. */
export async function archive(summary: Summary): Promise<void> {
  const wasShown = shownConversation.value === summary.id;
  await api.archiveConversation(summary.id);
  toast.set({
    text: `Archived “${titleOf(summary)}”`,
    async undo() {
      toast.set(null);
      await api.unarchiveConversation(summary.id);
      if (wasShown) openConversation(summary);
    },
  });
}
