// What `/`, `@` and `$` offer.

import { File, Sparkles, type LucideIcon } from "lucide-react";
import { baseName } from "../common/format";
import { findMatches } from "../common/search";
import type { Target } from "../conversation/target";
import { api, type Attachment } from "../platform";
import { commandsFor } from "./commands";

const MOST = 30;

export interface Suggestion {
  icon: LucideIcon;
  name: string;
  detail: string;
  /** Replaces the word that was typed. */
  text: string;
  attachment?: Attachment;
  run?: () => unknown;
}

export function suggestCommands(target: Target, query: string): Suggestion[] {
  return commandsFor(target)
    .filter(({ word }) => word.startsWith(query))
    .map(({ icon, word, name, run }) => ({ icon, name: `/${word}`, detail: name, text: "", run }));
}

export async function suggestFiles(folder: string, query: string): Promise<Suggestion[]> {
  const paths = query === "" ? [] : await api.searchFiles(folder, query);
  return paths.slice(0, MOST).map((path) => ({
    icon: File,
    name: baseName(path),
    detail: path === baseName(path) ? "" : path,
    text: `@${path} `,
    attachment: { kind: "file", path: `${folder}/${path}` },
  }));
}

export async function suggestSkills(folder: string, query: string): Promise<Suggestion[]> {
  const skills = (await api.listSkills(folder)).filter(({ enabled }) => enabled);
  return findMatches(skills, query, ({ name }) => name, MOST).map(({ name, description, path }) => ({
    icon: Sparkles,
    name,
    detail: description,
    text: `$${name} `,
    attachment: { kind: "skill", name, path },
  }));
}
