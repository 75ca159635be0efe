import { Blocks, Monitor, Moon, Plug, RefreshCw, Sparkles, Sun, Undo2 } from "lucide-react";
import type { Command } from "../common/command";
import { toast } from "../common/Toast";
import { composerCommands } from "../composer/commands";
import { api, type Preferences } from "../platform";
import { operationsOn } from "../sidebar/operations";
import { shownConversation } from "../state/route";
import { conversations } from "../state/topics";
import { ARCHIVE, NEW_CONVERSATION, OPEN_FOLDER, openSettings, SETTINGS } from "./shortcuts";

/** For the shown conversation, or the one that is being written. */
export function conversationCommands(): Command[] {
  const shown = shownConversation.value;
  const summary = conversations.get(shown ?? undefined);
  return [
    ...(summary ? operationsOn(summary).flat() : []),
    ...composerCommands(shown).map(({ name, icon, run }) => ({ label: name, icon, run })),
  ];
}

export function generalCommands(preferences: Preferences | null): Command[] {
  return [
    NEW_CONVERSATION,
    OPEN_FOLDER,
    ...undoCommands(),
    ARCHIVE,
    SETTINGS,
    { label: "Skills", icon: Sparkles, run: () => openSettings("Skills") },
    { label: "Plugins", icon: Blocks, run: () => openSettings("Plugins") },
    { label: "MCP servers", icon: Plug, run: () => openSettings("MCP servers") },
    ...(preferences ? themeCommands(preferences) : []),
    { label: "Refresh the list", icon: RefreshCw, run: api.refreshConversations },
  ];
}

function undoCommands(): Command[] {
  const undo = toast.value?.undo;
  return undo ? [{ label: "Undo", icon: Undo2, run: undo }] : [];
}

function themeCommands(preferences: Preferences): Command[] {
  const themes = [
    ["system", Monitor],
    ["light", Sun],
    ["dark", Moon],
  ] as const;
  return themes
    .filter(([theme]) => theme !== preferences.theme)
    .map(([theme, icon]) => ({
      label: `Use the ${theme} theme`,
      icon,
      run: () => api.setPreferences({ ...preferences, theme }),
    }));
}
