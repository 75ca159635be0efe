import { useState, type ReactElement } from "react";
import type { Target } from "../conversation/target";
import { api } from "../platform";
import { ActionDialog } from "./ActionDialog";
import { useKept } from "./useKept";

const MAX_BUDGET = 2 ** 32 - 1;

export function GoalDialog({ target }: { target: Target }): ReactElement {
  const goal = target.state?.goal;
  const [objective, setObjective, forget] = useKept(`goal ${target.conversation}`, goal?.objective ?? "");
  const [budget, setBudget] = useState(String(goal?.tokenBudget ?? ""));
  const submit = (): Promise<void> =>
    target.act((id) => api.setGoal(id, objective, budget === "" ? null : Number(budget))).then(forget);

  return (
    <ActionDialog title="Set a goal" action="Set goal" onSubmit={submit}>
      <p className="muted">Codex works turn after turn, until the goal is reached or the budget is spent.</p>
      <label>
        Objective
        <textarea
          className="input"
          name="objective"
          dir="auto"
          rows={3}
          required
          value={objective}
          onChange={(event) => setObjective(event.target.value)}
        />
      </label>
      <label>
        Budget in tokens
        <input
          className="input"
          name="budget"
          type="number"
          min={1}
          max={MAX_BUDGET}
          placeholder="No limit"
          value={budget}
          onChange={(event) => setBudget(event.target.value)}
        />
      </label>
    </ActionDialog>
  );
}
