import { baseName } from "../common/format";
import type { ProjectList, Summary } from "../platform";

export type Row =
  | { kind: "project"; key: string; folder: string; folded: boolean; summaries: Summary[] }
  | { kind: "conversation"; key: string; summary: Summary }
  | { kind: "empty"; key: string };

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

/** The lines of the list. A filter looks into folded projects too. */
export function listRows(summaries: readonly Summary[], projects: ProjectList, filter: string): Row[] {
  const wanted = filter.trim().toLowerCase();
  const matches = (text: string): boolean => text.toLowerCase().includes(wanted);
  return [...groupByProject(summaries, projects.opened)].flatMap(([folder, all]): Row[] => {
    const summaries = matches(baseName(folder)) ? all : all.filter(({ title }) => matches(title));
    if (wanted && summaries.length === 0) return [];
    const folded = !wanted && projects.folded.includes(folder);
    const header: Row = { kind: "project", key: `project ${folder}`, folder, folded, summaries };
    if (folded) return [header];
    if (summaries.length === 0) return [header, { kind: "empty", key: `empty ${folder}` }];
    return [header, ...summaries.map((summary): Row => ({ kind: "conversation", key: summary.id, summary }))];
  });
}
