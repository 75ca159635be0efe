/** The word before the caret, if it asks for suggestions. */
export interface Token {
  sign: string;
  query: string;
  start: number;
  end: number;
}

/** Only this much is looked at, so that a long draft costs no more. */
const LONGEST = 200;

export function tokenAt(text: string, caret: number): Token | null {
  const [, sign, query] = /(?:^|\s)([/@$])(\S*)$/.exec(text.slice(Math.max(0, caret - LONGEST), caret)) ?? [];
  if (sign === undefined || query === undefined) return null;
  const start = caret - query.length - 1;
  const beginsWord = start === 0 || (sign !== "/" && /\s/.test(text.charAt(start - 1)));
  return beginsWord ? { sign, query, start, end: caret } : null;
}
