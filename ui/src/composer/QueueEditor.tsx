import { useEffect, useRef, type KeyboardEvent, type ReactElement } from "react";
import { Button } from "../common/Button";
import { toast } from "../common/Toast";
import { focusComposer } from "../conversation/actions";
import { api, type Message } from "../platform";
import { draftFor, EMPTY } from "./drafts";
import { isComposing, isSubmit } from "./keys";

interface Props {
  conversation: string;
  id: string;
  message: Message;
  onClose: () => void;
}

export function QueueEditor({ conversation, id, message, onClose }: Props): ReactElement {
  const field = useRef<HTMLTextAreaElement>(null);
  const unsaved = useRef<string | null>(null);
  useEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(message.text.length, message.text.length);
    // The prompt can start, or the user leave, in the middle of an edit.
    const rescue = (): void => {
      if (document.activeElement === document.body) focusComposer();
      if (unsaved.current === null) return;
      void draftFor(conversation).restore({ ...EMPTY, text: unsaved.current });
      toast.set({ text: "Your unsaved edit is in the composer" });
    };
    return rescue;
  }, [conversation, message]);

  function close(): void {
    unsaved.current = null;
    focusComposer();
    onClose();
  }

  async function save(): Promise<void> {
    const text = unsaved.current;
    if (text !== null) await api.updateQueuedPrompt(conversation, id, { ...message, text });
    close();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape" && !isComposing(event)) close();
    if (!isSubmit(event)) return;
    event.preventDefault();
    void save();
  }

  return (
    <li className="queue-editor">
      <textarea
        ref={field}
        className="input"
        aria-label="Queued message"
        dir="auto"
        rows={2}
        defaultValue={message.text}
        onChange={({ target }) => (unsaved.current = target.value)}
        onKeyDown={onKeyDown}
      />
      <Button onClick={close}>Cancel</Button>
      <Button look="primary" onClick={save}>
        Save
      </Button>
    </li>
  );
}
