import { useId, type FormEvent, type ReactElement, type ReactNode } from "react";
import { Button } from "../common/Button";
import { Dialog } from "../common/Dialog";
import { closeDialog } from "../common/DialogHost";
import { Notice } from "../common/Notice";
import { useAttempt } from "../common/useAttempt";
import { focusComposer } from "../conversation/actions";

interface Props {
  title: string;
  action: string;
  onSubmit: () => Promise<unknown>;
  children: ReactNode;
}

/** A form that stays open, with all that was typed, if its action fails. */
export function ActionDialog({ title, action, onSubmit, children }: Props): ReactElement {
  const { attempt, isBusy, problem } = useAttempt();
  const id = useId();
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!isBusy) void attempt(() => onSubmit().then(close));
  }

  return (
    <Dialog title={title} onClose={close}>
      <form id={id} className="fields" onSubmit={submit}>
        {children}
      </form>
      {problem && <Notice tone="alert" title={problem.message} />}
      <div className="actions">
        <Button onClick={close}>Cancel</Button>
        <button className="button primary" form={id} aria-disabled={isBusy}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}

function close(): void {
  closeDialog();
  // After the dialog has given the focus back.
  setTimeout(focusComposer);
}
