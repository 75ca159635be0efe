import type { Answer, Field } from "../platform";

/** What a form holds, by field. A number is still the text that was typed. */
export type Entries = Record<string, Answer | undefined>;

export function initialEntries(fields: Field[]): Entries {
  return Object.fromEntries(
    fields.map(({ id, initial, kind }) => [id, initial ?? (kind.kind === "toggle" ? false : undefined)]),
  );
}

/** Leaves out the fields that are empty. */
export function answersOf(fields: Field[], entries: Entries): Record<string, Answer> {
  return Object.fromEntries(
    fields.flatMap(({ id, kind }) => {
      const entry = entries[id];
      return entry === undefined || entry === ""
        ? []
        : [[id, kind.kind === "number" ? Number(entry) : entry]];
    }),
  );
}
