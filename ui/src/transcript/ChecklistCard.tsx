import { Circle, CircleCheck, CircleDotDashed, ListChecks } from "lucide-react";
import type { ReactElement } from "react";
import type { Checklist, Step } from "../platform";
import { StepCard } from "./Step";

export function ChecklistCard({ checklist: { explanation, steps } }: { checklist: Checklist }): ReactElement {
  const done = steps.filter((step) => step.progress === "done").length;
  return (
    <StepCard icon={ListChecks} title="Plan" outcome={`${done} of ${steps.length} done`}>
      <div className="step-body checklist">
        {explanation && <p className="muted">{explanation}</p>}
        <ol>
          {steps.map((step, index) => (
            <li key={index} className={step.progress ?? undefined}>
              <StepIcon step={step} />
              {step.text}
            </li>
          ))}
        </ol>
      </div>
    </StepCard>
  );
}

function StepIcon({ step: { progress } }: { step: Step }): ReactElement {
  if (progress === "done") return <CircleCheck role="img" aria-label="Done" />;
  return progress ? (
    <CircleDotDashed role="img" aria-label="Begun" />
  ) : (
    <Circle role="img" aria-label="To do" />
  );
}
