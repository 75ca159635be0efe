import { revealHidden } from "../common/format";
import type { Choice } from "../platform";

export interface Offer {
  choice: Choice;
  label: string;
  /** What it does beyond its label. */
  hint?: string;
}

/** A button for each choice that the server allows. */
export function offers(choices: Choice[]): Offer[] {
  const canGoOn = choices.some(({ kind }) => kind === "deny");
  return choices.map((choice): Offer => {
    switch (choice.kind) {
      case "approve":
        return { choice, label: "Approve" };
      case "approveForSession":
        return { choice, label: "Allow for this session" };
      case "alwaysAllow": {
        const words = choice.prefix.map((word) => (/\s/.test(word) ? JSON.stringify(word) : word));
        const hint = `“Always allow” saves a rule: any command that starts with ${revealHidden(words.join(" "))} runs outside the sandbox unasked.`;
        return { choice, label: "Always allow", hint };
      }
      case "alwaysAllowTool":
        return {
          choice,
          label: "Always allow",
          hint: "“Always allow” saves a rule: this tool runs unasked.",
        };
      case "hostRule":
        return { choice, label: `Always ${choice.allow ? "allow" : "block"} ${revealHidden(choice.host)}` };
      case "deny":
        return { choice, label: "Deny" };
      case "denyAndStop":
        return canGoOn
          ? { choice, label: "Refuse and stop" }
          : { choice, label: "Deny", hint: "“Deny” also stops the turn." };
    }
  });
}
