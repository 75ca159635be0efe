import { expect, test } from "vitest";
import type { Summary } from "../platform";
import { listRows } from "./rows";

const summaries = [
  ["Fix login", "/web"],
  ["Add index", "/db"],
  ["Style LOGIN", "/web"],
].map(([title = "", folder = ""]): Summary => {
  return { id: title, title, folder, updatedAt: 0, mark: "idle", unread: false, pinned: false, parent: null };
});

const keys = (opened: string[], folded: string[], filter: string) =>
  listRows(summaries, { current: null, opened, folded }, filter).map(({ key }) => key);

test("the folder opened last leads, then projects follow by activity", () => {
  expect(keys(["/db", "/new"], ["/web"], "")).toEqual([
    "project /db",
    "Add index",
    "project /web",
    "project /new",
    "empty /new",
  ]);
});

test("a filter matches titles and project names, also in a folded project", () => {
  expect(keys([], ["/web"], " login")).toEqual(["project /web", "Fix login", "Style LOGIN"]);
  expect(keys(["/new"], [], "db")).toEqual(["project /db", "Add index"]);
});

test("pinned conversations lead, and sub-agents follow their parent if it is listed", () => {
  const [login, index, style] = summaries as [Summary, Summary, Summary];
  const family = [
    { ...login, id: "Helper", parent: style.id },
    { ...index, parent: "archived" },
    login,
    { ...style, pinned: true },
  ];
  const rows = listRows(family, { current: null, opened: [], folded: [] }, "");
  expect(rows.map((row) => ("depth" in row ? "-".repeat(row.depth) : "") + row.key)).toEqual([
    "pinned",
    "Style LOGIN",
    "-Helper",
    "project /db",
    "Add index",
    "project /web",
    "Fix login",
  ]);
});
