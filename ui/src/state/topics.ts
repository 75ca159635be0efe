import { useEffect, useMemo } from "react";
import { follow } from "../platform";
import type {
  Block,
  ConversationState,
  Edit,
  Listing,
  Preferences,
  ProjectList,
  Status,
  Summary,
  Update,
} from "../platform";
import { applyEdit } from "./edit";
import { Mirror } from "./mirror";
import { useSelected } from "./store";

export type TranscriptMirror = Mirror<ConversationState, Block, Edit>;

export const conversations = new Mirror<Listing, Summary>();
follow({ topic: "conversations" }, conversations.apply);

const status = new Mirror<Status, never>();
follow({ topic: "status" }, (update) => status.apply(update as Update<Status, never, null>));

const projects = new Mirror<ProjectList, never>();
follow({ topic: "projects" }, (update) => projects.apply(update as Update<ProjectList, never, null>));

const preferences = new Mirror<Preferences, never>();
follow({ topic: "preferences" }, (update) => preferences.apply(update as Update<Preferences, never, null>));

export function usePreferences(): Preferences | null {
  return useSelected(preferences, ({ head }) => head);
}

export function useStatus(): Status | null {
  return useSelected(status, ({ head }) => head);
}

export function useProjects(): ProjectList | null {
  return useSelected(projects, ({ head }) => head);
}

/** Follows a conversation for as long as the component shows it. Without one, it stays empty. */
export function useTranscript(conversation: string | null): TranscriptMirror {
  const followed = useMemo(() => ({ conversation, mirror: newTranscript() }), [conversation]);
  useEffect(() => {
    const { conversation, mirror } = followed;
    return conversation === null ? undefined : follow({ topic: "transcript", conversation }, mirror.apply);
  }, [followed]);
  return followed.mirror;
}

function newTranscript(): TranscriptMirror {
  return new Mirror((block, edit) => ({ ...block, nodes: applyEdit(block.nodes, edit) }));
}
