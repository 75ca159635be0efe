import { Brain, ChevronDown, ChevronUp } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../common/Button";
import { Nodes } from "../markup/Nodes";
import type { Block, Progress } from "../platform";
import { useExpansion } from "./context";
import { ProgressLabel, StepLine } from "./Step";

export function Reasoning({ block, progress }: { block: Block; progress: Progress }): ReactNode {
  const { isExpanded, toggle } = useExpansion(block, false);
  // Some models reason without a summary.
  if (block.nodes.length === 0) return progress === "running" && <StepLine icon={Brain}>Thinking…</StepLine>;
  return (
    <div className="step-line reasoning">
      <Brain />
      <div className={isExpanded ? "prose" : "prose one-line"}>
        <Nodes nodes={block.nodes} />
      </div>
      {progress === "unfinished" && <ProgressLabel progress={progress} />}
      <Button
        look="quiet"
        icon={isExpanded ? ChevronUp : ChevronDown}
        label="Reasoning"
        aria-expanded={isExpanded}
        onClick={toggle}
      />
    </div>
  );
}
