import { Hammer, Play } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../common/Button";
import { useAttempt } from "../common/useAttempt";
import { api } from "../platform";
import { report } from "../state/alerts";
import { useSelected } from "../state/store";
import type { TranscriptMirror } from "../state/topics";
import { focusComposer } from "./actions";
import { NO_SETTINGS } from "./target";

/** Offers to go on with a turn that was cut short, or to carry out the plan that one proposed. */
export function NextStep(props: { conversation: string; mirror: TranscriptMirror }): ReactElement | null {
  const { conversation, mirror } = props;
  const canContinue = useSelected(mirror, ({ head }) => head?.canContinue);
  const hasPlan = useSelected(mirror, endsWithPlan);
  const { attempt, isBusy } = useAttempt();
  if (!canContinue && !hasPlan) return null;

  async function implement(): Promise<void> {
    await api.updateSettings(conversation, { ...NO_SETTINGS, mode: "act" });
    await api.sendMessage(conversation, { text: "Implement the plan.", attachments: [] }, false);
  }

  function go(): void {
    focusComposer();
    if (!isBusy)
      void attempt(() => (canContinue ? api.continueTurn(conversation) : implement()).catch(report));
  }

  return (
    <div className="actions next-step">
      <Button look={canContinue ? "secondary" : "primary"} icon={canContinue ? Play : Hammer} onClick={go}>
        {canContinue ? "Continue" : "Implement this"}
      </Button>
    </div>
  );
}

function endsWithPlan(mirror: TranscriptMirror): boolean {
  const { head, ids } = mirror;
  if (head?.activity !== "idle" || head.history.hasNewer) return false;
  const turn = mirror.get(ids.at(-1))?.turnId;
  const decisive = ids.findLast((id) => {
    const block = mirror.get(id);
    return block?.turnId !== turn || block?.content.kind === "plan";
  });
  return decisive !== undefined && mirror.get(decisive)?.turnId === turn;
}
