import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { KeyboardEvent, ReactElement } from "react";
import { focusRequests } from "../conversation/actions";
import type { Target } from "../conversation/target";
import { useSelected } from "../state/store";
import { pasteFiles } from "./attach";
import { isComposing, isSubmit, STEER_KEY } from "./keys";
import { Recall } from "./recall";
import type { Suggestion } from "./suggest";
import { LIST_ID, optionId, Suggestions } from "./Suggestions";
import { tokenAt, type Token } from "./token";
import { useSuggestions } from "./useSuggestions";

/** Enough to fill the field to its greatest height. */
const SIZING_CHARS = 3000;

interface Props {
  target: Target;
  onSend: (steer: boolean) => void;
}

export function MessageField({ target, onSend }: Props): ReactElement {
  const { conversation, draft } = target;
  const text = useSelected(draft, ({ value }) => value.text);
  const field = useRef<HTMLTextAreaElement>(null);
  const recall = useMemo(() => new Recall(conversation, draft), [conversation, draft]);
  const [typed, setTyped] = useState<{ text: string; token: Token | null } | null>(null);
  // Only typing brings suggestions: text that was recalled or restored does not.
  const token = typed?.text === text ? typed.token : null;
  const offer = useSuggestions(target, token);
  const items = offer?.items ?? [];
  const [moves, setMoves] = useState(0);
  const active = items.length > 0 ? ((moves % items.length) + items.length) % items.length : -1;

  useEffect(() => {
    const focus = (): void => field.current?.focus();
    focus();
    return focusRequests.subscribe(focus);
  }, []);

  // React would copy a `value` into the element's children at each key, which is slow for a long one.
  useLayoutEffect(() => {
    if (field.current && field.current.value !== text) field.current.value = text;
  }, [text]);

  function accept({ text: replacement, attachment, run }: Suggestion): void {
    if (!token) return;
    field.current?.setSelectionRange(token.start, token.end);
    // No other way of changing the text can be undone.
    document.execCommand(replacement ? "insertText" : "delete", false, replacement);
    setTyped(null);
    if (attachment && !/^\/(review|goal)\s/.test(text)) void draft.attach([attachment]);
    run?.();
  }

  /** A message may well end in a shell variable such as `$i`, and Enter then sends it. */
  function isMeant({ name }: Suggestion): boolean {
    const word = text.slice(token?.start, token?.end);
    return !word.startsWith("$") || moves !== 0 || (word.length > 2 && name.startsWith(word.slice(1)));
  }

  /** Gives whether the key was used. */
  function handle(event: KeyboardEvent<HTMLTextAreaElement>): boolean {
    const { key, shiftKey, ctrlKey, metaKey, altKey, currentTarget } = event;
    const isPlain = !(shiftKey || ctrlKey || metaKey || altKey);
    const arrow = isPlain ? Number(key === "ArrowDown") - Number(key === "ArrowUp") : 0;
    const item = items[active];
    if (item && isPlain && (key === "Tab" || (key === "Enter" && isMeant(item)))) accept(item);
    else if (item && arrow) setMoves(active + arrow);
    else if (token && key === "Escape") setTyped(null);
    else if (isSubmit(event)) onSend(ctrlKey || metaKey);
    else if (arrow && recall.isPossible && currentTarget.selectionStart === currentTarget.textLength)
      void recall.step(-arrow);
    else return false;
    return true;
  }

  return (
    <div className="field" data-text={text.slice(0, SIZING_CHARS)}>
      {offer && <Suggestions offer={offer} active={active} onAccept={accept} />}
      <textarea
        ref={field}
        aria-label="Message"
        aria-autocomplete="list"
        {...(active >= 0 && {
          role: "combobox",
          "aria-expanded": true,
          "aria-controls": LIST_ID,
          "aria-activedescendant": optionId(active),
        })}
        dir="auto"
        rows={1}
        placeholder={
          target.stop
            ? `Queue a follow-up, or steer with ${STEER_KEY}`
            : "Ask Codex.  / commands, @ files, $ skills"
        }
        onInput={({ currentTarget: { value, selectionEnd }, nativeEvent }) => {
          void draft.edit({ text: value });
          const isPaste = nativeEvent.inputType === "insertFromPaste";
          setTyped({ text: value, token: isPaste ? null : tokenAt(value, selectionEnd) });
          setMoves(0);
          target.prepare();
        }}
        onSelect={({ currentTarget }) => token && currentTarget.selectionEnd !== token.end && setTyped(null)}
        onBlur={() => setTyped(null)}
        onKeyDown={(event) => !isComposing(event) && handle(event) && event.preventDefault()}
        onPaste={(event) => pasteFiles(draft, event.clipboardData) && event.preventDefault()}
      />
    </div>
  );
}
