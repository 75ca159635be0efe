import { baseName } from "../common/format";
import type { ProjectList, Summary } from "../platform";

type ConversationRow = { kind: "conversation"; key: string; summary: Summary; depth: number };

export type Row =
  | { kind: "project"; key: string; folder: string; folded: boolean; summaries: Summary[] }
  | ConversationRow
  | { kind: "pinned" | "empty"; key: string };

/** Each project's conversations. The folder opened last leads, and the rest follow by activity. */
export function groupByProject(summaries: readonly Summary[], opened: string[]): Map<string, Summary[]> {
  const groups = new Map<string, Summary[]>(opened.slice(0, 1).map((folder) => [folder, []]));
  for (const summary of summaries) {
    const group = groups.get(summary.folder);
    if (group) group.push(summary);
    else groups.set(summary.folder, [summary]);
  }
  for (const folder of opened) groups.set(folder, groups.get(folder) ?? []);
  return groups;
}

/** The lines of the list: what is pinned, then the projects. A filter looks into folded projects too. */
export function listRows(summaries: readonly Summary[], projects: ProjectList, filter: string): Row[] {
  const wanted = filter.trim().toLowerCase();
  const matches = (text: string): boolean => text.toLowerCase().includes(wanted);
  const shown = wanted
    ? summaries.filter(({ title, folder }) => matches(title) || matches(baseName(folder)))
    : summaries;
  const { roots, children } = splitOffSubAgents(shown);
  const withSubAgents = (some: Summary[], depth = 0, rows: ConversationRow[] = []): ConversationRow[] => {
    for (const summary of some) {
      rows.push({ kind: "conversation", key: summary.id, summary, depth });
      const own = children.get(summary.id);
      if (own) withSubAgents(own, depth + 1, rows);
    }
    return rows;
  };
  const pinned = roots.filter((summary) => summary.pinned);
  const unpinned = roots.filter((summary) => !summary.pinned);

  const rest = [...groupByProject(unpinned, projects.opened)].flatMap(([folder, own]): Row[] => {
    const rows = withSubAgents(own);
    const isUnused = rows.length === 0 && !pinned.some((summary) => summary.folder === folder);
    if (rows.length === 0 && !(isUnused && matches(baseName(folder)))) return [];
    const folded = !wanted && projects.folded.includes(folder);
    const summaries = rows.map(({ summary }) => summary);
    const header: Row = { kind: "project", key: `project ${folder}`, folder, folded, summaries };
    if (folded) return [header];
    return isUnused ? [header, { kind: "empty", key: `empty ${folder}` }] : [header, ...rows];
  });
  if (pinned.length === 0) return rest;
  return [{ kind: "pinned", key: "pinned" }, ...withSubAgents(pinned), ...rest];
}

/** A sub-agent stands alone if it is pinned, or if its parent is not among these. */
function splitOffSubAgents(summaries: readonly Summary[]): {
  roots: Summary[];
  children: Map<string, Summary[]>;
} {
  const parents = new Set(summaries.map(({ parent }) => parent));
  const children = new Map(
    summaries.filter(({ id }) => parents.has(id)).map(({ id }): [string, Summary[]] => [id, []]),
  );
  const roots: Summary[] = [];
  for (const summary of summaries) {
    const siblings = summary.parent === null || summary.pinned ? undefined : children.get(summary.parent);
    (siblings ?? roots).push(summary);
  }
  return { roots, children };
}
