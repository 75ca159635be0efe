import { expect, test, vi } from "vitest";
import { isPath, namesFile } from "./FileLink";

vi.mock("../platform", () => ({}));

test("a target is a path unless it has a scheme", () => {
  const paths = ["a.rs", "Makefile:12", "/abs/a.rs#L3", "file:///a", "C:\\a.rs"];
  expect([...paths, "javascript:alert(1)", "vscode://x", "#top", ""].filter(isPath)).toEqual(paths);
});

test("code names a file only with a folder or a line", () => {
  const files = ["src/a.rs", "a.rs:12", "./a.test.ts:1:2"];
  expect([...files, "Math.floor", "a / b.c", "1/2.5", "http://a.b"].filter(namesFile)).toEqual(files);
});
