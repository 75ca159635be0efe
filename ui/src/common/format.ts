const MINUTE = 60_000;
const AGES: [limit: number, length: number, unit: string][] = [
  [60 * MINUTE, MINUTE, "m"],
  [24 * 60 * MINUTE, 60 * MINUTE, "h"],
  [14 * 24 * 60 * MINUTE, 24 * 60 * MINUTE, "d"],
  [365 * 24 * 60 * MINUTE, 7 * 24 * 60 * MINUTE, "w"],
  [Infinity, 365 * 24 * 60 * MINUTE, "y"],
];

/** How long ago, in as few characters as fit beside a title. */
export function formatAge(milliseconds: number): string {
  const age = AGES.find(([limit]) => milliseconds < limit);
  return milliseconds < MINUTE || !age ? "now" : `${Math.floor(milliseconds / age[1])}${age[2]}`;
}

export function formatDuration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).findLast((part) => part !== "") ?? path;
}

/** A path within `folder` without that prefix. Any other stays whole. */
export function relativePath(path: string, folder: string | undefined): string {
  const isInside = folder && path.startsWith(folder) && /[/\\]/.test(path.charAt(folder.length));
  return isInside ? path.slice(folder.length + 1) : path;
}

/** Spells out the characters that could hide or reorder a part of a command or a path. */
export function revealHidden(text: string): string {
  return text.replace(/(?![\n\t ])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return `⟨U+${code.toString(16).toUpperCase().padStart(4, "0")}⟩`;
  });
}
