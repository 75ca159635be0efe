import { CornerDownRight, Play, X } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../common/Button";
import { api, type QueuedPrompt } from "../platform";

export function Queue(props: {
  conversation: string;
  prompts: QueuedPrompt[];
  isPaused: boolean;
}): ReactElement {
  const { conversation, prompts, isPaused } = props;
  return (
    <section className="queue" aria-label="Queue">
      <header>
        {isPaused ? "Queued, and paused" : "Queued"}
        {isPaused && (
          <Button look="quiet" icon={Play} onClick={() => api.resumeQueue(conversation)}>
            Resume
          </Button>
        )}
      </header>
      <ol>
        {prompts.map(({ id, text }) => (
          <li key={id}>
            <CornerDownRight />
            <span className="ellipsis" title={text.text}>
              {text.text}
            </span>
            <Button
              look="quiet"
              icon={X}
              label="Remove from the queue"
              onClick={() => api.deleteQueuedPrompt(conversation, id)}
            />
          </li>
        ))}
      </ol>
    </section>
  );
}
