// The composer's operations, for `/` and for the command palette.

import { FoldVertical, Goal, ListChecks, Paperclip, Play, ScanSearch, Square, X, Zap } from "lucide-react";
import type { LucideIcon } from "lucide-react";
import { createElement } from "react";
import { showDialog } from "../common/DialogHost";
import { shownTarget, type Target } from "../conversation/target";
import { api } from "../platform";
import { pickFiles } from "./attach";
import { GoalDialog } from "./GoalDialog";
import { isFast, toggleFast, togglePlan } from "./modes";
import { ReviewDialog } from "./ReviewDialog";

export interface ComposerCommand {
  /** What follows the slash. */
  word: string;
  name: string;
  icon: LucideIcon;
  run: () => unknown;
}

export function composerCommands(conversation: string | null): ComposerCommand[] {
  const target = shownTarget.value;
  return target?.conversation === conversation ? commandsFor(target) : [];
}

export function commandsFor(target: Target): ComposerCommand[] {
  const { conversation, settings, state, stop } = target;
  const commands: ComposerCommand[] = [];
  const add = (word: string, name: string, icon: LucideIcon, run: () => unknown): number =>
    commands.push({ word, name, icon, run });

  if (!stop)
    add("review", "Review changes", ScanSearch, () => showDialog(createElement(ReviewDialog, { target })));
  add("plan", `Turn plan mode ${settings.mode === "plan" ? "off" : "on"}`, ListChecks, () =>
    togglePlan(target),
  );
  add("goal", "Set a goal", Goal, () => showDialog(createElement(GoalDialog, { target })));
  if (target.fastTier)
    add("fast", `Turn fast mode ${isFast(target) ? "off" : "on"}`, Zap, () => toggleFast(target));
  add("attach", "Attach files", Paperclip, () => pickFiles(target.draft));
  if (conversation === null) return commands;

  const compact = { text: "/compact", attachments: [] };
  if (stop) add("stop", "Stop the turn", Square, stop);
  else
    add("compact", "Compact the context", FoldVertical, () => api.sendMessage(conversation, compact, false));
  if (state?.canContinue) add("continue", "Continue the turn", Play, () => api.continueTurn(conversation));
  if (state?.queuePaused && state.queue.length > 0)
    add("resume", "Resume the queue", Play, () => api.resumeQueue(conversation));
  if (state?.goal) add("goal-clear", "Clear the goal", X, () => api.clearGoal(conversation));
  return commands;
}
