import { expect, test } from "vitest";
import type { Node } from "../platform";
import { applyEdit } from "./edit";

const paragraph = (...children: Node[]): Node => ({ tag: { kind: "paragraph" }, children });

test("an edit descends to the text that changed, and shares what precedes it", () => {
  const before = [paragraph("finished"), paragraph("🦀 is **bo"), paragraph("dropped")];
  const strong: Node = { tag: { kind: "strong" }, children: ["bold"] };
  const next = { keep: 0, next: { keep: 6, text: "so " }, add: [strong] };

  const after = applyEdit(before, { keep: 1, next, add: [paragraph("new")] });

  expect(after).toEqual([paragraph("finished"), paragraph("🦀 is so ", strong), paragraph("new")]);
  expect(after[0]).toBe(before[0]);
  expect(before[1]).toEqual(paragraph("🦀 is **bo"));
});
