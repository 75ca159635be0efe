// What is asked before a conversation is renamed, stopped or deleted.

import { useState, type FormEvent, type ReactElement } from "react";
import { Button } from "../common/Button";
import { Dialog } from "../common/Dialog";
import { Notice } from "../common/Notice";
import { useAttempt } from "../common/useAttempt";
import { titleOf } from "../conversation/actions";
import { api, type Summary } from "../platform";
import { archive, isWorking } from "./archive";

interface Props {
  summary: Summary;
  onClose: () => void;
}

export function RenameDialog({ summary, onClose }: Props): ReactElement {
  const [title, setTitle] = useState(summary.title);
  const { attempt, isBusy, problem } = useAttempt();

  function rename(event: FormEvent): void {
    event.preventDefault();
    void attempt(() => api.renameConversation(summary.id, title).then(onClose));
  }

  return (
    <Dialog title="Rename conversation" onClose={onClose}>
      <form id="rename" onSubmit={rename}>
        <input
          className="input"
          aria-label="Title"
          dir="auto"
          value={title}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setTitle(target.value)}
        />
      </form>
      {problem && <Notice tone="alert" title={problem.message} />}
      <div className="actions">
        <Button onClick={onClose}>Cancel</Button>
        <button className="button primary" form="rename" disabled={isBusy || !title.trim()}>
          Rename
        </button>
      </div>
    </Dialog>
  );
}

export function StopAndArchiveDialog({ summary, onClose }: Props): ReactElement {
  const { attempt, isBusy, problem } = useAttempt();
  return (
    <Dialog title="Stop and archive?" onClose={onClose}>
      <p>
        The agent is still working in <Title summary={summary} />. Archiving it stops that work.
      </p>
      {problem && <Notice tone="alert" title={problem.message} />}
      <div className="actions">
        <Button onClick={onClose}>Cancel</Button>
        <Button
          look="primary"
          disabled={isBusy}
          onClick={() => attempt(() => archive(summary).then(onClose))}
        >
          Stop and archive
        </Button>
      </div>
    </Dialog>
  );
}

interface DeleteProps extends Props {
  isArchived?: boolean;
  onDeleted?: () => void;
}

export function DeleteDialog({ summary, isArchived, onClose, onDeleted }: DeleteProps): ReactElement {
  const { attempt, isBusy, problem } = useAttempt();
  const isForked = problem?.code === "forked";
  const remove = (): Promise<void> => api.deleteConversation(summary.id).then(onDeleted).then(onClose);
  const keep = (): Promise<void> => archive(summary).then(onClose);
  const offersArchive = isForked && !isArchived;
  return (
    <Dialog title="Delete this conversation?" onClose={onClose}>
      <p>
        <Title summary={summary} /> is deleted for good, in every Codex client.{" "}
        {isWorking(summary) && "The agent stops working in it. "}Changes to files stay as they are.
      </p>
      {problem && (
        <Notice
          tone="alert"
          title={
            isForked && isArchived ? "A fork still uses its history. Delete the fork first." : problem.message
          }
        />
      )}
      <div className="actions">
        <Button onClick={onClose}>Cancel</Button>
        <Button
          look={offersArchive ? "primary" : "danger"}
          aria-disabled={isBusy}
          onClick={() => !isBusy && attempt(offersArchive ? keep : remove)}
        >
          {offersArchive ? "Archive instead" : "Delete"}
        </Button>
      </div>
    </Dialog>
  );
}

function Title({ summary }: { summary: Summary }): ReactElement {
  return <bdi className="quoted-title ellipsis">{titleOf(summary)}</bdi>;
}
