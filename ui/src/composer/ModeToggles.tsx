import { ListChecks, Zap } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../common/Button";
import { focusComposer } from "../conversation/actions";
import type { Target } from "../conversation/target";
import { isFast, toggleFast, togglePlan } from "./modes";

export function ModeToggles({ target }: { target: Target }): ReactElement {
  const isPlanning = target.settings.mode === "plan";
  function toggle(change: (target: Target) => void): void {
    change(target);
    focusComposer();
  }

  return (
    <>
      <Button
        look="quiet"
        icon={ListChecks}
        label="Plan mode"
        aria-pressed={isPlanning}
        onClick={() => toggle(togglePlan)}
      >
        {isPlanning && "Plan"}
      </Button>
      {target.fastTier && (
        <Button
          look="quiet"
          icon={Zap}
          label="Fast mode"
          title={`Fast mode: ${target.fastTier.description}`}
          aria-pressed={isFast(target)}
          onClick={() => toggle(toggleFast)}
        >
          {isFast(target) && "Fast"}
        </Button>
      )}
    </>
  );
}
