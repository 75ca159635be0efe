import fc from "fast-check";
import { expect, test } from "vitest";
import type { Change } from "../platform";
import { Mirror } from "./mirror";

type Row = { id: string; text: string };

const newMirror = () => new Mirror<number, Row, string>((row, text) => ({ ...row, text: row.text + text }));

const step = fc.record({
  op: fc.constantFrom("head", "set", "insert", "remove", "move", "append"),
  a: fc.nat(),
  b: fc.nat(),
  text: fc.string(),
});

test("a snapshot plus patches equals the next snapshot", () => {
  fc.assert(
    fc.property(fc.array(fc.array(step)), (patches) => {
      let [head, rows, ids] = [0, [] as Row[], 0];
      const mirror = newMirror();
      mirror.apply({ snapshot: { version: 0, head, rows } });

      patches.forEach((steps, base) => {
        const changes = steps.map(({ op, a, b, text }): Change<number, Row, string> => {
          const at = a % rows.length;
          const row = rows[at];
          if (op === "head") return { op, head: (head = a) };
          if (op === "insert" || !row) {
            const added = Array.from({ length: 1 + (b % 3) }, () => ({ id: `row ${ids++}`, text }));
            const place = a % (rows.length + 1);
            rows = [...rows.slice(0, place), ...added, ...rows.slice(place)];
            return { op: "insert", at: place, rows: added };
          }
          if (op === "remove") {
            const count = 1 + (b % (rows.length - at));
            rows = rows.filter((_, index) => index < at || index >= at + count);
            return { op, at, count };
          }
          if (op === "move") {
            const to = b % rows.length;
            rows = rows.toSpliced(at, 1).toSpliced(to, 0, row);
            return { op, from: at, to };
          }
          const changed = { id: row.id, text: op === "set" ? text : row.text + text };
          rows = rows.with(at, changed);
          return op === "set" ? { op, row: changed } : { op, id: row.id, delta: text };
        });
        expect(mirror.apply({ patch: { base, version: base + 1, changes } })).toBe(true);
        expect([mirror.head, mirror.rows, mirror.ids]).toEqual([head, rows, rows.map(({ id }) => id)]);
      });
    }),
  );
});

test("appended text leaves the order and the other rows as they were", () => {
  const mirror = newMirror();
  const rows = ["a", "b"].map((id) => ({ id, text: "" }));
  mirror.apply({ snapshot: { version: 3, head: 0, rows } });
  const { ids } = mirror;
  mirror.apply({ patch: { base: 3, version: 9, changes: [{ op: "append", id: "b", delta: "more" }] } });
  expect(mirror.ids).toBe(ids);
  expect(mirror.get("a")).toBe(rows[0]);
  expect(mirror.get("b")?.text).toBe("more");
});

test("a patch after a gap is refused", () => {
  const mirror = newMirror();
  mirror.apply({ snapshot: { version: 3, head: 1, rows: [] } });
  expect(mirror.apply({ patch: { base: 4, version: 5, changes: [{ op: "head", head: 2 }] } })).toBe(false);
  expect(mirror.head).toBe(1);
});
