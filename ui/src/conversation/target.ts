// What the composer writes to: a conversation, or a folder in which one is yet to begin.

import { useCallback, useMemo, useRef, useState } from "react";
import { useRequest } from "../common/useRequest";
import { draftFor } from "../composer/drafts";
import { NO_SETTINGS } from "../composer/SettingsPickers";
import { api, type Settings } from "../platform";
import { ignore } from "../state/alerts";
import { show, shownConversation } from "../state/route";
import { useSelected } from "../state/store";
import { useStatus, type TranscriptMirror } from "../state/topics";

export interface Target {
  draftKey: string;
  settings: Settings;
  changeSettings: (change: Settings) => void;
  /** The user is about to act. */
  prepare: () => void;
  send: ((text: string) => Promise<unknown>) | undefined;
  stop: (() => Promise<unknown>) | undefined;
}

export function useConversationTarget(conversation: string | null, mirror: TranscriptMirror): Target | null {
  const head = useSelected(mirror, ({ head }) => head);
  const connection = useStatus()?.connection.state;
  const prepared = useRef<string | null>(null);
  const prepare = useCallback(() => {
    if (conversation === null || connection !== "ready" || prepared.current === conversation) return;
    prepared.current = conversation;
    api.prepare(conversation).catch(ignore);
  }, [conversation, connection]);
  const changeSettings = useCallback(
    (change: Settings) => conversation !== null && void api.updateSettings(conversation, change),
    [conversation],
  );
  if (conversation === null) return null;
  return {
    draftKey: conversation,
    settings: head?.settings ?? NO_SETTINGS,
    changeSettings,
    prepare,
    send: (text) => api.sendMessage(conversation, { text, attachments: [] }, false),
    stop: head && head.activity !== "idle" ? () => api.interrupt(conversation) : undefined,
  };
}

/** Also gives the first prompt while its conversation is being created. */
export function useFolderTarget(folder: string | null): [Target | null, firstPrompt: string | null] {
  const status = useStatus();
  // The default model is one of those on offer.
  const isReady = status?.connection.state === "ready" && status.models.length > 0;
  const readDefaults = useMemo(
    () => (folder !== null && isReady ? () => api.defaultSettings(folder) : null),
    [folder, isReady],
  );
  const defaults = useRequest(readDefaults).value ?? NO_SETTINGS;
  const [choice, setChoice] = useState({ folder, settings: NO_SETTINGS });
  const [firstPrompt, setFirstPrompt] = useState<string | null>(null);
  // Access that was chosen for one project must not carry over to another.
  const chosen = choice.folder === folder ? choice.settings : NO_SETTINGS;
  const settings = useMemo(() => merge(defaults, chosen), [defaults, chosen]);
  const changeSettings = useCallback(
    (change: Settings) => setChoice({ folder, settings: merge(chosen, change) }),
    [folder, chosen],
  );
  if (folder === null) return [null, null];

  const send = async (text: string): Promise<void> => {
    setFirstPrompt(text);
    try {
      const conversation = await api.startConversation(folder, chosen, { text, attachments: [] });
      setChoice({ folder, settings: { ...chosen, access: null } });
      if (shownConversation.value !== null) return;
      // What was typed meanwhile was meant for the new conversation.
      const typed = draftFor(folder);
      void draftFor(conversation).restore(typed.value);
      void typed.edit("");
      show(conversation);
    } finally {
      setFirstPrompt(null);
    }
  };
  const target = { draftKey: folder, settings, changeSettings, prepare: ignore, stop: undefined };
  return [{ ...target, send: firstPrompt === null ? send : undefined }, firstPrompt];
}

function merge(base: Settings, change: Settings): Settings {
  return {
    model: change.model ?? base.model,
    effort: change.effort ?? base.effort,
    tier: change.tier ?? base.tier,
    access: change.access ?? base.access,
    approval: change.approval ?? base.approval,
    mode: change.mode ?? base.mode,
  };
}
