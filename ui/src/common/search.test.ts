import { expect, test } from "vitest";
import { findMatches } from "./search";

test("every word must match, in any order and case, up to the limit", () => {
  const titles = ["Fix login (web)", "Add index", "Login: fix the form"];
  expect(findMatches(titles, " LOGIN fix", String, 5)).toEqual([titles[0], titles[2]]);
  expect(findMatches(titles, "(", String, 5)).toEqual([titles[0]]);
  expect(findMatches(titles, "", String, 2)).toEqual(titles.slice(0, 2));
});
