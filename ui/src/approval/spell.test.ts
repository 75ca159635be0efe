import { expect, test } from "vitest";
import { spellOut } from "./spell";

test("a gap cannot push the rest of a command out of view", () => {
  expect(spellOut(`a${"\n".repeat(40)}b${" ".repeat(500)}c`)).toBe("a\n⟨39 blank lines⟩\nb ⟨500 spaces⟩ c");
  expect(spellOut("if x:\n    y\n\nz")).toBe("if x:\n    y\n\nz");
});
