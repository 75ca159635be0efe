import { CircleDotDashed, CircleHelp, CircleStop, Hand, RotateCw } from "lucide-react";
import type { ReactElement } from "react";
import { formatDuration } from "../common/format";
import { Notice } from "../common/Notice";
import { useNow } from "../common/useNow";
import type { Block, Turn } from "../platform";
import { useSelected } from "../state/store";
import type { TranscriptMirror } from "../state/topics";
import { MessageActions } from "./MessageActions";
import { StepLine } from "./Step";

interface Props {
  mirror: TranscriptMirror;
  block: Block;
  turn: Turn;
}

export function TurnEnd({ mirror, block, turn }: Props): ReactElement {
  const isLatest = useSelected(mirror, ({ ids }) => ids.at(-1) === block.id);
  if (turn.status === "running") return <Underway mirror={mirror} turn={turn} />;
  return (
    <div className={`turn-end ${isLatest ? "latest" : ""}`}>
      <Outcome turn={turn} isLatest={isLatest} />
      <MessageActions mirror={mirror} block={block} />
    </div>
  );
}

function Outcome({
  turn: { status, error, durationMs },
  isLatest,
}: {
  turn: Turn;
  isLatest: boolean;
}): ReactElement {
  switch (status) {
    case "completed":
      return <p>{durationMs && durationMs >= 1000 ? `Worked for ${formatDuration(durationMs)}` : "Done"}</p>;
    case "interrupted":
      return <StepLine icon={CircleStop}>Stopped</StepLine>;
    case "failed":
      return (
        <Notice
          tone={isLatest ? "alert" : "error"}
          title="The turn failed."
          text={error?.message}
          details={error?.details}
        />
      );
    default:
      return (
        <StepLine icon={CircleHelp}>
          Codex recorded no end for this turn.
          {isLatest && " It was cut off, or another client is still running it."}
        </StepLine>
      );
  }
}

function Underway({ mirror, turn: { error, startedAt } }: Omit<Props, "block">): ReactElement {
  const head = useSelected(mirror, ({ head }) => head);
  const now = useNow(1000);
  if (error) {
    return (
      <Notice tone="warning" icon={RotateCw} title="Retrying" text={error.message} details={error.details} />
    );
  }
  if (head?.activity === "waiting") {
    return (
      <StepLine icon={Hand}>Waiting for your {head.approvals.length > 0 ? "approval" : "answer"}</StepLine>
    );
  }
  return (
    <StepLine icon={CircleDotDashed}>
      <span className="progress running">{head?.activity === "stopping" ? "Stopping" : "Working"}</span>{" "}
      {startedAt !== null && formatDuration(now - startedAt)}
    </StepLine>
  );
}
