import type { LucideIcon } from "lucide-react";

/** Something that a menu or the palette offers. */
export interface Command {
  label: string;
  icon: LucideIcon;
  /** The key that runs it together with Ctrl, or Cmd on a Mac. */
  key?: string;
  /** If it returns a promise that rejects, the failure is shown as an alert. */
  run: () => unknown;
}
