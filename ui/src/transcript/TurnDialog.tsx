import { useCallback, useState, type ReactElement } from "react";
import { Button } from "../common/Button";
import { Dialog } from "../common/Dialog";
import { Notice } from "../common/Notice";
import { useRequest } from "../common/useRequest";
import { draftFor } from "../composer/drafts";
import { focusComposer } from "../conversation/actions";
import { api, type Problem } from "../platform";
import { show } from "../state/route";
import type { TranscriptMirror } from "../state/topics";
import { blocksOf, proposedChange, turnBefore, type TurnChange } from "./turns";

const WORDS = {
  edit: { title: "Edit this message", confirm: "Send" },
  retry: { title: "Retry this turn?", confirm: "Retry" },
  delete: { title: "Delete this turn?", confirm: "Delete" },
};

/** Edits that were not sent, by turn. Closing the dialog must not lose them. */
const unsent = new Map<string, string>();

/** Says what editing, retrying or deleting a turn removes, and then does it. */
export function TurnDialog({
  mirror,
  change,
}: {
  mirror: TranscriptMirror;
  change: TurnChange;
}): ReactElement {
  const { action, conversation, turn } = change;
  const facts = useRequest(
    useCallback(async () => {
      const [first] = blocksOf(mirror, turn);
      const message =
        action !== "delete" && first ? await api.readMessage(conversation, first.entryId) : null;
      return { message, later: await api.countLaterTurns(conversation, turn) };
    }, [mirror, action, conversation, turn]),
  );
  const [edited, setEdited] = useState(action === "edit" ? unsent.get(turn) : undefined);
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem | null>(null);
  const [steers] = useState(
    () => blocksOf(mirror, turn).filter(({ content }) => content.kind === "prompt").length - 1,
  );
  const hasCommands = !!mirror.head?.background.length;
  const message = facts.value?.message;
  const text = edited ?? message?.text ?? "";
  const earlier = problem?.code === "oldFormat" && turnBefore(mirror, turn);

  function close(): void {
    proposedChange.set(null);
    focusComposer();
  }

  async function confirm(): Promise<void> {
    setBusy(true);
    try {
      if (action === "delete") await api.deleteTurn(conversation, turn);
      else await api.redoTurn(conversation, turn, action === "edit" ? text : null);
      unsent.delete(turn);
      close();
    } catch (failure) {
      setProblem(failure as Problem);
    }
    setBusy(false);
  }

  async function forkInstead(through: string): Promise<void> {
    const fork = await api.forkConversation(conversation, through);
    if (message) await draftFor(fork).restore({ ...message, text });
    show(fork);
    close();
  }

  return (
    <Dialog title={WORDS[action].title} className="turn-dialog" onClose={() => !isBusy && close()}>
      {action === "edit" && (
        <textarea
          className="input"
          aria-label="New text"
          dir="auto"
          rows={7}
          readOnly={!message || isBusy}
          value={text}
          onChange={({ target }) => {
            unsent.set(turn, target.value);
            setEdited(target.value);
          }}
        />
      )}
      <p>{facts.value ? consequence(facts.value.later) : (facts.error ?? "Counting the later turns…")}</p>
      {steers > 0 && action !== "delete" && <p>What you added while the turn ran is not sent again.</p>}
      {hasCommands && <p>Commands that are still running are stopped.</p>}
      {problem && (
        <Notice tone="alert" title={problem.message}>
          {earlier && <Button onClick={() => forkInstead(earlier)}>Fork at the turn before</Button>}
        </Notice>
      )}
      <div className="actions">
        <Button disabled={isBusy} onClick={close}>
          Cancel
        </Button>
        <Button
          look={action === "delete" ? "danger" : "primary"}
          disabled={!facts.value || isBusy}
          onClick={confirm}
        >
          {isBusy ? "Working…" : WORDS[action].confirm}
        </Button>
      </div>
    </Dialog>
  );
}

function consequence(later: number): string {
  const removed =
    later === 0
      ? "This turn is"
      : `This turn and ${later.toLocaleString()} later ${later === 1 ? "turn" : "turns"} are`;
  return `${removed} removed. Changes to files stay as they are.`;
}
