import type { Message } from "../platform";

/** Codex's own limit, in code points. */
const MAX_CHARS = 1 << 20;
export const MAX_ATTACHMENTS = 32;
export const MAX_PASTED_MIB = 20;

/** Why a message is too large to send, if it is. */
export function excessOf({ text, attachments }: Message): string | null {
  if (attachments.length > MAX_ATTACHMENTS) return `A message takes at most ${MAX_ATTACHMENTS} attachments.`;
  if (text.length <= MAX_CHARS) return null;
  const length = text.replace(/[\uDC00-\uDFFF]/g, "").length;
  if (length <= MAX_CHARS) return null;
  const [has, most] = [length, MAX_CHARS].map((count) => count.toLocaleString("en"));
  return `This has ${has} characters, and Codex takes at most ${most}. Save it as a file and attach that.`;
}
