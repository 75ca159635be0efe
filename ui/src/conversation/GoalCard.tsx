import { Goal as GoalIcon, X } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../common/Button";
import { formatDuration } from "../common/format";
import { api, type Goal, type GoalStatus } from "../platform";
import { focusComposer } from "./actions";

const STATUS: Record<GoalStatus, string> = {
  active: "Active",
  paused: "Paused",
  blocked: "Blocked",
  usageLimited: "Usage limit reached",
  budgetLimited: "Budget spent",
  complete: "Reached",
};

const tokens = new Intl.NumberFormat("en", { notation: "compact" });

export function GoalCard({ conversation, goal }: { conversation: string; goal: Goal }): ReactElement {
  const { objective, status, tokenBudget, tokensUsed, secondsUsed } = goal;
  const budget = tokenBudget === null ? "" : ` of ${tokens.format(tokenBudget)}`;
  return (
    <section className="dock-card goal" aria-label="Goal">
      <div className="dock-row">
        <GoalIcon />
        <span className="ellipsis" title={objective} dir="auto">
          {objective}
        </span>
        <Button
          look="quiet"
          icon={X}
          label="Clear the goal"
          onClick={() => api.clearGoal(conversation).then(focusComposer)}
        />
      </div>
      <footer>
        {STATUS[status]} · {tokens.format(tokensUsed)}
        {budget} tokens · {formatDuration(secondsUsed * 1000)}
        {tokenBudget !== null && <progress aria-label="Budget used" max={tokenBudget} value={tokensUsed} />}
      </footer>
    </section>
  );
}
