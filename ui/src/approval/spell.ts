import { revealHidden } from "../common/format";

/** A command as it is to be judged: nothing invisible, and no gap that pushes the rest out of view. */
export function spellOut(text: string): string {
  return revealHidden(text).replace(/\s{2,}/g, (gap) => {
    const blankLines = gap.split("\n").length - 2;
    if (blankLines > 1) return `\n⟨${blankLines} blank lines⟩\n`;
    return gap.length > 40 ? `${gap.includes("\n") ? "\n" : " "}⟨${gap.length} spaces⟩ ` : gap;
  });
}
