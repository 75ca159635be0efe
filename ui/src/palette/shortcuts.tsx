// What can be done from anywhere in the window.

import { Archive, Command as CommandKey, FolderPlus, Settings as Gear, SquarePen } from "lucide-react";
import type { Command } from "../common/command";
import { closeDialog, showDialog } from "../common/DialogHost";
import { beginConversation, openProject } from "../conversation/actions";
import type { Page } from "../settings/Settings";

const IS_MAC = navigator.userAgent.includes("Mac");

export async function openSettings(page: Page): Promise<void> {
  const { Settings } = await import("../settings/Settings");
  showDialog(<Settings page={page} />);
}

async function openPalette(): Promise<void> {
  const { Palette } = await import("./Palette");
  showDialog(<Palette />);
}

async function openArchive(): Promise<void> {
  const { ArchiveView } = await import("../sidebar/ArchiveView");
  showDialog(<ArchiveView />);
}

export const NEW_CONVERSATION: Command = {
  label: "New conversation",
  icon: SquarePen,
  key: "n",
  run: beginConversation,
};
export const OPEN_FOLDER: Command = { label: "Open folder", icon: FolderPlus, key: "o", run: openProject };
export const SETTINGS: Command = {
  label: "Settings",
  icon: Gear,
  key: ",",
  run: () => openSettings("General"),
};
export const PALETTE: Command = { label: "Command palette", icon: CommandKey, key: "k", run: openPalette };
export const ARCHIVE: Command = { label: "Archived conversations", icon: Archive, run: openArchive };

export function shortcutName(key: string): string {
  return `${IS_MAC ? "⌘" : "Ctrl+"}${key.toUpperCase()}`;
}

export function runShortcut(event: KeyboardEvent): void {
  // On a Mac, Ctrl with these keys edits text.
  if (!(IS_MAC ? event.metaKey : event.ctrlKey) || event.altKey || event.shiftKey || event.repeat) return;
  const command = [NEW_CONVERSATION, OPEN_FOLDER, SETTINGS, PALETTE].find(
    ({ key }) => key === event.key.toLowerCase(),
  );
  if (!command) return;
  event.preventDefault();
  closeDialog();
  // After the dialog has given the focus back.
  setTimeout(command.run);
}
