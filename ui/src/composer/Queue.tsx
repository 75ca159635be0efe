import { ArrowDown, ArrowUp, CornerDownRight, Navigation, Paperclip, Pencil, Play, X } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Button } from "../common/Button";
import { toast } from "../common/Toast";
import { focusComposer } from "../conversation/actions";
import { api, type Message, type QueuedPrompt } from "../platform";
import { draftFor } from "./drafts";
import { QueueEditor } from "./QueueEditor";

interface Props {
  conversation: string;
  prompts: QueuedPrompt[];
  isPaused: boolean;
}

export function Queue({ conversation, prompts, isPaused }: Props): ReactElement {
  const [edited, setEdited] = useState<{ id: string; message: Message } | null>(null);

  async function edit(id: string): Promise<void> {
    setEdited({ id, message: await api.readQueuedPrompt(conversation, id) });
  }

  async function move(id: string, to: number): Promise<void> {
    if (to < 0 || to >= prompts.length) return;
    const order = prompts.map((prompt) => prompt.id).filter((other) => other !== id);
    order.splice(to, 0, id);
    await api.reorderQueue(conversation, order);
  }

  async function steer(id: string): Promise<void> {
    focusComposer();
    await api.steerQueuedPrompt(conversation, id);
  }

  async function resume(): Promise<void> {
    focusComposer();
    await api.resumeQueue(conversation);
  }

  async function remove(id: string): Promise<void> {
    focusComposer();
    const message = await api.readQueuedPrompt(conversation, id);
    await api.deleteQueuedPrompt(conversation, id);
    // To the composer, since sending it again could start a turn.
    const undo = (): Promise<void> => {
      toast.set(null);
      focusComposer();
      return draftFor(conversation).restore(message);
    };
    toast.set({ text: "Removed from the queue", undo });
  }

  return (
    <section className="dock-card queue" aria-label="Queue">
      <header>
        {isPaused ? "Queued, and paused" : "Queued"}
        {isPaused && (
          <Button look="quiet" icon={Play} onClick={resume}>
            Resume
          </Button>
        )}
      </header>
      {/* The second half of a double click would hit the row that has moved under the pointer. */}
      <ol onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}>
        {prompts.map(({ id, text, attachments }, index) =>
          edited?.id === id ? (
            <QueueEditor key={id} conversation={conversation} {...edited} onClose={() => setEdited(null)} />
          ) : (
            <li key={id} className="dock-row">
              <CornerDownRight />
              <span className="ellipsis" title={text.text}>
                {text.text}
              </span>
              {attachments > 0 && <Paperclip aria-label={`${attachments} attached`} />}
              <div className="queue-actions">
                <Button
                  look="quiet"
                  icon={Navigation}
                  label="Steer with this now"
                  onClick={() => steer(id)}
                />
                <Button look="quiet" icon={Pencil} label="Edit queued message" onClick={() => edit(id)} />
                {prompts.length > 1 && (
                  <>
                    <Button
                      look="quiet"
                      icon={ArrowUp}
                      label="Move up"
                      aria-disabled={index === 0}
                      onClick={() => move(id, index - 1)}
                    />
                    <Button
                      look="quiet"
                      icon={ArrowDown}
                      label="Move down"
                      aria-disabled={index === prompts.length - 1}
                      onClick={() => move(id, index + 1)}
                    />
                  </>
                )}
                <Button look="quiet" icon={X} label="Remove from the queue" onClick={() => remove(id)} />
              </div>
            </li>
          ),
        )}
      </ol>
    </section>
  );
}
