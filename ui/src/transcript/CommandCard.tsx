import { SquareTerminal } from "lucide-react";
import type { ReactElement } from "react";
import { formatDuration, revealHidden } from "../common/format";
import { Nodes } from "../markup/Nodes";
import type { Block, Content } from "../platform";
import { usePreferences } from "../state/topics";
import { useExpansion } from "./context";
import { ProgressLabel, StepCard } from "./Step";

interface Props {
  block: Block;
  content: Content & { kind: "command" };
  isWaiting: boolean;
}

export function CommandCard({ block, content, isWaiting }: Props): ReactElement {
  const { line, progress, exitCode, durationMs } = content.command;
  // Codex has the whole output only once the command has ended.
  const expansion = useExpansion(
    block,
    content.cut && progress !== "running",
    usePreferences()?.expandCommands,
  );
  // On one line, a break would read as a space.
  const shownLine = revealHidden(expansion.isExpanded ? line : line.replaceAll("\n", " ⏎ "));
  const { nodes, content: shown } = expansion.block;
  const outcome = (
    <>
      {durationMs !== null && durationMs >= 1000 && <span>{formatDuration(durationMs)}</span>}
      {exitCode === null || progress === "declined" ? (
        <ProgressLabel progress={isWaiting ? "waiting" : progress} />
      ) : (
        <span className={exitCode === 0 ? undefined : "progress failed"}>Exit {exitCode}</span>
      )}
    </>
  );
  return (
    <StepCard
      icon={SquareTerminal}
      title={<code className="command-line">{shownLine}</code>}
      outcome={outcome}
      expansion={expansion}
    >
      {expansion.isExpanded && shown.kind === "command" && shown.cut && (
        <p className="step-note">This is the end of a longer output.</p>
      )}
      {nodes.length > 0 && (
        <div className="step-body">
          <div className="output">
            <pre>
              <Nodes nodes={nodes} />
            </pre>
          </div>
        </div>
      )}
    </StepCard>
  );
}
