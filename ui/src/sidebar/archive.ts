import { toast } from "../common/Toast";
import { openConversation, titleOf } from "../conversation/actions";
import { shownTarget } from "../conversation/target";
import { api, type Summary } from "../platform";
import { shownConversation } from "../state/route";

export function isWorking({ id, mark }: Summary): boolean {
  const shown = shownTarget.value;
  const hasCommands = shown?.conversation === id && !!shown.state?.background.length;
  return mark === "running" || mark === "waiting" || hasCommands;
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
