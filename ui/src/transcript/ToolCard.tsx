import { Wrench } from "lucide-react";
import type { ReactElement } from "react";
import type { Block, ToolCall } from "../platform";
import { useExpansion } from "./context";
import { Pictures } from "./Pictures";
import { ProgressLabel, StepCard } from "./Step";

export function ToolCard({ block, call }: { block: Block; call: ToolCall }): ReactElement {
  const expansion = useExpansion(block, call.arguments.cut || call.result.cut);
  const { content } = expansion.block;
  const shown = content.kind === "tool" ? content.call : call;
  const isCut = shown.arguments.cut || shown.result.cut;
  return (
    <StepCard
      icon={Wrench}
      title={<code>{call.name}</code>}
      outcome={<ProgressLabel progress={call.progress} />}
      expansion={expansion}
    >
      {expansion.isExpanded && (
        <div className="step-body">
          <pre className="tool-text muted">{shown.arguments.text}</pre>
        </div>
      )}
      {shown.result.text && (
        <div className="step-body">
          <pre className="tool-text">{shown.result.text}</pre>
        </div>
      )}
      {expansion.isExpanded && isCut && <p className="step-note">This is the start of a longer text.</p>}
      {call.images.length > 0 && (
        <div className="step-body">
          <Pictures entry={block.entryId} images={call.images} />
        </div>
      )}
    </StepCard>
  );
}
