import { expect, test } from "vitest";
import { baseName, formatAge, formatDuration, relativePath, revealHidden } from "./format";

test("ages and durations use their largest unit", () => {
  const hours = [-1, 0.01, 0.5, 23.9, 24, 24 * 20, 24 * 800];
  expect(hours.map((age) => formatAge(age * 3_600_000)).join(" ")).toBe("now now 30m 23h 1d 2w 2y");
  expect([59_999, 60_000, 3_720_000].map(formatDuration)).toEqual(["59s", "1m 0s", "1h 2m"]);
});

test("only a path inside the folder is shortened", () => {
  expect(relativePath("/app/src/a.rs", "/app")).toBe("src/a.rs");
  expect(relativePath("/app-secrets/key", "/app")).toBe("/app-secrets/key");
  expect(["/a/b/", "C:\\a\\b", "/"].map(baseName)).toEqual(["b", "b", "/"]);
});

test("characters that hide or reorder text are spelt out", () => {
  expect(revealHidden("ls \u202e\u200b\r\u00a0é\n\t日本")).toBe(
    "ls ⟨U+202E⟩⟨U+200B⟩⟨U+000D⟩⟨U+00A0⟩é\n\t日本",
  );
});
