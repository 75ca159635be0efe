import { expect, test } from "vitest";
import type { Choice } from "../platform";
import { offers } from "./choices";

const labels = (...kinds: ("approve" | "deny" | "denyAndStop")[]) =>
  offers(kinds.map((kind): Choice => ({ kind }))).map(({ label, choice }) => `${label}: ${choice.kind}`);

test("Deny stops the turn only where the server offers no other refusal", () => {
  expect(labels("approve", "denyAndStop")).toEqual(["Approve: approve", "Deny: denyAndStop"]);
  expect(labels("deny", "denyAndStop")).toEqual(["Deny: deny", "Refuse and stop: denyAndStop"]);
});

test("a rule says which commands it would allow", () => {
  const [offer] = offers([{ kind: "alwaysAllow", prefix: ["git", "commit", "a b"] }]);
  expect(offer?.hint).toContain('starts with git commit "a b" runs');
});
