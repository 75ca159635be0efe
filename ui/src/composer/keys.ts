import type { KeyboardEvent } from "react";

/** The key code of every key that an input method handles. */
const IME_KEY = 229;

export const STEER_KEY = navigator.userAgent.includes("Mac") ? "⌘↩" : "Ctrl+Enter";

/** WebKit ends a composition before the keydown that confirms it, which then has only the code. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === IME_KEY;
}

export function isSubmit(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !event.shiftKey && !isComposing(event);
}
