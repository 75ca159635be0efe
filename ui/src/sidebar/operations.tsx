import { Archive, Download, GitFork, Pencil, Pin, PinOff, Trash2 } from "lucide-react";
import type { Command } from "../common/command";
import { closeDialog, showDialog } from "../common/DialogHost";
import { baseName } from "../common/format";
import { toast } from "../common/Toast";
import { openConversation } from "../conversation/actions";
import { api, type Summary } from "../platform";
import { archive, isWorking } from "./archive";
import { DeleteDialog, RenameDialog, StopAndArchiveDialog } from "./dialogs";

/** What can be done to a conversation as a whole. The second group takes it out of the list. */
export function operationsOn(summary: Summary): Command[][] {
  const { id, pinned } = summary;
  const props = { summary, onClose: closeDialog };
  return [
    [
      { label: "Rename…", icon: Pencil, run: () => showDialog(<RenameDialog {...props} />) },
      {
        label: pinned ? "Unpin" : "Pin",
        icon: pinned ? PinOff : Pin,
        run: () => api.pinConversation(id, !pinned),
      },
      { label: "Fork", icon: GitFork, run: () => fork(summary) },
      { label: "Export as Markdown…", icon: Download, run: () => exportMarkdown(id) },
    ],
    [
      {
        label: "Archive",
        icon: Archive,
        run: () => (isWorking(summary) ? showDialog(<StopAndArchiveDialog {...props} />) : archive(summary)),
      },
      { label: "Delete…", icon: Trash2, run: () => showDialog(<DeleteDialog {...props} />) },
    ],
  ];
}

async function fork(source: Summary): Promise<void> {
  openConversation({ ...source, id: await api.forkConversation(source.id, null) });
  // The copy looks just like its source.
  toast.set({ text: "Forked. You are now in the copy." });
}

async function exportMarkdown(conversation: string): Promise<void> {
  const path = await api.exportConversation(conversation);
  if (path !== null) toast.set({ text: `Exported to ${baseName(path)}` });
}
