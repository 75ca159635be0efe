import { ArrowUp, ListPlus, Paperclip, Square } from "lucide-react";
import { useEffect, useMemo, type ReactElement, type ReactNode } from "react";
import { Button } from "../common/Button";
import { focusComposer } from "../conversation/actions";
import type { Send, Target } from "../conversation/target";
import { useStore } from "../state/store";
import { acceptDrops, pickFiles } from "./attach";
import { Chips } from "./Chips";
import { excessOf } from "./limits";
import { MessageField } from "./MessageField";
import "./composer.css";
import "./fields.css";

interface Props {
  target: Target;
  /** Absent while nothing can be sent. */
  onSend: Send | undefined;
  /** The pickers. */
  children: ReactNode;
}

export function Composer({ target, onSend, children }: Props): ReactElement {
  const { draft, stop } = target;
  const message = useStore(draft);
  const excess = useMemo(() => excessOf(message), [message]);
  useEffect(() => acceptDrops(draft), [draft]);

  const hasContent = /\S/.test(message.text) || message.attachments.length > 0;
  const deliver = hasContent && !excess ? onSend : undefined;
  function send(steer: boolean): void {
    if (deliver) void draft.send((message) => deliver(message, steer));
  }

  return (
    <div className="composer">
      {message.attachments.length > 0 && (
        <Chips
          attachments={message.attachments}
          onChange={(attachments) => refocusing(() => draft.edit({ attachments }))}
        />
      )}
      <MessageField target={target} onSend={send} />
      {excess && <p role="alert">{excess}</p>}
      <footer>
        <div className="pickers">
          <Button
            look="quiet"
            icon={Paperclip}
            label="Attach files"
            onClick={() => refocusing(() => pickFiles(draft))}
          />
          {children}
        </div>
        {/* Stop never takes another button's place, where a double click would hit it. */}
        <div className="stop">
          {stop && <Button icon={Square} label="Stop" onClick={() => refocusing(stop)} />}
        </div>
        <Button
          look="primary"
          icon={stop ? ListPlus : ArrowUp}
          label={stop ? "Queue" : "Send"}
          aria-disabled={!deliver}
          onClick={() => refocusing(() => send(false))}
        />
      </footer>
    </div>
  );
}

function refocusing(action: () => unknown): void {
  focusComposer();
  action();
}
