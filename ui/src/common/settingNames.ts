import type { Access } from "../platform";
import type { Option } from "./Picker";

export const ACCESS: Option<Access>[] = [
  { value: "readOnly", name: "Read only", description: "Reads files, and asks before anything else." },
  { value: "workspace", name: "Workspace", description: "Edits and runs in this folder, and asks for more." },
  {
    value: "autoReview",
    name: "Auto-review",
    description: "As Workspace, but a reviewing agent answers for you.",
  },
  { value: "full", name: "Full access", description: "No sandbox, and no questions." },
  { value: "custom", name: "Custom", description: "As your Codex configuration says." },
];

export function effortName(id: string): string {
  return id === "xhigh" ? "Extra high" : id.charAt(0).toUpperCase() + id.slice(1);
}
