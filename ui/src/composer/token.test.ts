import { expect, test } from "vitest";
import { tokenAt } from "./token";

test("a sign counts at the start of a word, and a slash only at the start of the text", () => {
  expect(tokenAt("see @src/a and", 10)).toEqual({ sign: "@", query: "src/a", start: 4, end: 10 });
  expect(tokenAt("/re", 3)?.query).toBe("re");
  for (const text of ["me@example.org", "in /usr", "@done ", ""])
    expect(tokenAt(text, text.length)).toBeNull();
});
