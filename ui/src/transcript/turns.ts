import type { Block } from "../platform";
import { Store } from "../state/store";
import type { TranscriptMirror } from "../state/topics";

export interface TurnChange {
  action: "edit" | "retry" | "delete";
  conversation: string;
  turn: string;
}

/** The change that waits to be confirmed. It lives outside the rows, since it removes them. */
export const proposedChange = new Store<TurnChange | null>(null);

export function blocksOf(mirror: TranscriptMirror, turn: string | null): Block[] {
  return mirror.rows.filter(({ turnId }) => turnId === turn);
}

/** The loaded turn before this one. */
export function turnBefore(mirror: TranscriptMirror, turn: string): string | null {
  return mirror.rows[mirror.rows.findIndex(({ turnId }) => turnId === turn) - 1]?.turnId ?? null;
}
