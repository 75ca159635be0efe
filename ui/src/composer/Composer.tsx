import { ArrowUp, ListPlus, Square } from "lucide-react";
import { useEffect, useRef, type KeyboardEvent, type ReactElement, type ReactNode } from "react";
import { Button } from "../common/Button";
import { focusRequests } from "../conversation/actions";
import { useStore } from "../state/store";
import type { Draft } from "./drafts";
import "./composer.css";

/** Enough to fill the field to its greatest height. */
const SIZING_CHARS = 3000;
/** The key code of every key that an input method handles. */
const IME_KEY = 229;

interface Props {
  draft: Draft;
  /** Absent while nothing can be sent. */
  onSend: ((text: string) => Promise<unknown>) | undefined;
  /** Present while a turn runs. */
  onStop: (() => Promise<unknown>) | undefined;
  onType: () => void;
  /** The pickers. */
  children: ReactNode;
}

export function Composer({ draft, onSend, onStop, onType, children }: Props): ReactElement {
  const text = useStore(draft);
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    const focus = (): void => field.current?.focus();
    focus();
    return focusRequests.subscribe(focus);
  }, []);

  const hasText = /\S/.test(text);
  function send(): void {
    if (onSend && hasText) void draft.send(onSend);
  }

  function onKeyDown(event: KeyboardEvent): void {
    // WebKit ends a composition before the keydown that confirms it, which then has only this code.
    const isComposing = event.nativeEvent.isComposing || event.keyCode === IME_KEY;
    if (event.key !== "Enter" || event.shiftKey || isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <div className="composer">
      <div className="field" data-text={text.slice(0, SIZING_CHARS)}>
        <textarea
          ref={field}
          aria-label="Message"
          dir="auto"
          rows={1}
          placeholder={onStop ? "Queue a follow-up" : "Ask Codex for a change, or about the code"}
          value={text}
          onChange={(event) => {
            void draft.edit(event.target.value);
            onType();
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      <footer>
        <div className="pickers">{children}</div>
        {onStop && <Button className="stop" icon={Square} label="Stop" onClick={onStop} />}
        {(!onStop || hasText) && (
          <Button
            look="primary"
            icon={onStop ? ListPlus : ArrowUp}
            label={onStop ? "Queue" : "Send"}
            disabled={!onSend || !hasText}
            onClick={send}
          />
        )}
      </footer>
    </div>
  );
}
