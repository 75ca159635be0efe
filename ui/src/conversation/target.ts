// What the composer writes to: a conversation, or a folder in which one is yet to begin.

import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { useRequest } from "../common/useRequest";
import { draftFor, EMPTY, type Draft } from "../composer/drafts";
import { api } from "../platform";
import type { ConversationState, Message, ServiceTier, Settings, Status } from "../platform";
import { ignore } from "../state/alerts";
import { show, shownConversation } from "../state/route";
import { Store } from "../state/store";
import { usePreferences, useStatus } from "../state/topics";

export const NO_SETTINGS: Settings = {
  model: null,
  effort: null,
  tier: null,
  access: null,
  approval: null,
  mode: null,
};

export type Send = (message: Message, steer: boolean) => Promise<unknown>;

export interface Target {
  conversation: string | null;
  state: ConversationState | null;
  folder: string | undefined;
  draft: Draft;
  settings: Settings;
  /** Absent if the model has only one speed. */
  fastTier: ServiceTier | undefined;
  changeSettings: (change: Settings) => void;
  /** The user is about to act. */
  prepare: () => void;
  send: Send;
  /** Does something to the conversation, which is created first if need be. */
  act: (work: (conversation: string) => Promise<unknown>) => Promise<unknown>;
  stop: (() => Promise<unknown>) | undefined;
}

/** For commands that are given outside the composer. */
export const shownTarget = new Store<Target | null>(null);

export function useConversationTarget(
  conversation: string | null,
  state: ConversationState | null,
  folder: string | undefined,
): Target | null {
  const status = useStatus();
  const connection = status?.connection.state;
  const prepared = useRef<string | null>(null);
  const isResumed = !!state?.settings.access;
  // A conversation that was let go has to be prepared again.
  useEffect(() => {
    prepared.current = null;
  }, [isResumed, connection]);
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
  const settings = state?.settings ?? NO_SETTINGS;
  return {
    conversation,
    state,
    folder,
    draft: draftFor(conversation),
    settings,
    fastTier: fastTierOf(status, settings),
    changeSettings,
    prepare,
    send: (message, steer) => api.sendMessage(conversation, message, steer),
    act: (work) => work(conversation),
    stop: state && state.activity !== "idle" ? () => api.interrupt(conversation) : undefined,
  };
}

/** Also gives the first prompt while its conversation is being created. */
export function useFolderTarget(folder: string | null): [Target | null, firstPrompt: string | null] {
  const status = useStatus();
  // The default model is one of those on offer.
  const isReady = status?.connection.state === "ready" && status.models.length > 0;
  // They are part of the defaults, so a change in Settings has those read again.
  const preferred = usePreferences()?.defaults;
  const [fresh, setFresh] = useState<{ readDefaults: unknown; settings: Settings }>();
  const readDefaults = useMemo(
    () => (folder !== null && isReady && preferred ? () => api.defaultSettings(folder) : null),
    [folder, isReady, preferred],
  );
  const first = useRequest(readDefaults).value ?? NO_SETTINGS;
  const defaults = fresh?.readDefaults === readDefaults ? fresh.settings : first;
  const [choice, setChoice] = useState({ folder, settings: NO_SETTINGS });
  const [firstPrompt, setFirstPrompt] = useState<string | null>(null);
  /** By folder: the last message on its way to a new conversation, which gives that one's id. */
  const starting = useRef(new Map<string, Promise<string>>());
  // Access that was chosen for one project must not carry over to another.
  const chosen = choice.folder === folder ? choice.settings : NO_SETTINGS;
  const settings = useMemo(() => merge(defaults, chosen), [defaults, chosen]);
  const changeSettings = useCallback(
    (change: Settings) => setChoice({ folder, settings: merge(chosen, change) }),
    [folder, chosen],
  );
  if (folder === null) return [null, null];
  const draft = draftFor(folder);

  /** Codex's configuration may have been edited since it was read. */
  const checkAccess = async (): Promise<void> => {
    if (chosen.access !== null || defaults.access === null) return;
    const settings = await api.defaultSettings(folder);
    if (settings.access === defaults.access) return;
    setFresh({ readDefaults, settings });
    throw new Error("Codex's configuration now gives other access. Check it, and send again.");
  };

  const enter = (conversation: string): void => {
    setChoice({ folder, settings: { ...chosen, access: null, mode: null } });
    if (shownConversation.value !== null) return;
    // What was typed meanwhile was meant for the new conversation.
    void draftFor(conversation).restore(draft.value);
    void draft.edit(EMPTY);
    show(conversation);
  };

  const send: Send = async (message, steer) => {
    const earlier = starting.current.get(folder);
    if (!earlier) setFirstPrompt(message.text);
    const sent = earlier
      ? earlier.then((id) => api.sendMessage(id, message, steer).then(() => id))
      : checkAccess().then(() => api.startConversation(folder, chosen, message));
    starting.current.set(folder, sent);
    const isLast = (): boolean => starting.current.get(folder) === sent;
    try {
      const conversation = await sent;
      // Any sooner, and a message sent from the conversation could overtake these.
      if (isLast()) enter(conversation);
    } finally {
      if (isLast() && starting.current.delete(folder)) setFirstPrompt(null);
    }
  };

  const act: Target["act"] = async (work) => {
    await checkAccess();
    const conversation = await api.createConversation(folder, chosen);
    await work(conversation);
    enter(conversation);
  };

  const target = { conversation: null, state: null, folder, draft, settings, changeSettings, send, act };
  return [
    { ...target, fastTier: fastTierOf(status, settings), prepare: ignore, stop: undefined },
    firstPrompt,
  ];
}

function fastTierOf(status: Status | null, settings: Settings): ServiceTier | undefined {
  return status?.models.find(({ id }) => id === settings.model)?.tiers[0];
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
