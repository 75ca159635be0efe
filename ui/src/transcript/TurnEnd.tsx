import { CircleDotDashed, CircleHelp, CircleStop, Hand, RotateCw } from "lucide-react";
import type { ReactElement } from "react";
import { formatDuration } from "../common/format";
import { Notice } from "../common/Notice";
import { useNow } from "../common/useNow";
import type { Turn } from "../platform";
import { useSelected } from "../state/store";
import type { TranscriptMirror } from "../state/topics";
import { StepLine } from "./Step";

export function TurnEnd({
  mirror,
  id,
  turn,
}: {
  mirror: TranscriptMirror;
  id: string;
  turn: Turn;
}): ReactElement {
  const isLatest = useSelected(mirror, ({ ids }) => ids.at(-1) === id);
  const { status, error, durationMs } = turn;
  switch (status) {
    case "running":
      return <Underway mirror={mirror} turn={turn} />;
    case "completed":
      return (
        <p className="turn-end">
          {durationMs && durationMs >= 1000 ? `Worked for ${formatDuration(durationMs)}` : "Done"}
        </p>
      );
    case "interrupted":
      return <StepLine icon={CircleStop}>Stopped</StepLine>;
    case "unfinished":
      return (
        <StepLine icon={CircleHelp}>
          Codex recorded no end for this turn.
          {isLatest && " It was cut off, or another client is still running it."}
        </StepLine>
      );
    case "failed":
      return (
        <Notice
          tone={isLatest ? "alert" : "error"}
          title="The turn failed."
          text={error?.message}
          details={error?.details}
        />
      );
  }
}

function Underway({
  mirror,
  turn: { error, startedAt },
}: {
  mirror: TranscriptMirror;
  turn: Turn;
}): ReactElement {
  const activity = useSelected(mirror, ({ head }) => head?.activity);
  const now = useNow(1000);
  if (error) {
    return (
      <Notice tone="warning" icon={RotateCw} title="Retrying" text={error.message} details={error.details} />
    );
  }
  if (activity === "waiting") return <StepLine icon={Hand}>Waiting for your approval</StepLine>;
  return (
    <StepLine icon={CircleDotDashed}>
      <span className="progress running">{activity === "stopping" ? "Stopping" : "Working"}</span>{" "}
      {startedAt !== null && formatDuration(now - startedAt)}
    </StepLine>
  );
}
