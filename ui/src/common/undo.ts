/** Undo and redo in every text field. WebKitGTK binds no keys to them. */
export function undoOnKey(event: KeyboardEvent): void {
  const { key, ctrlKey, shiftKey, altKey, target } = event;
  if (!ctrlKey || altKey || key.toLowerCase() !== "z") return;
  if (!(target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement)) return;
  event.preventDefault();
  document.execCommand(shiftKey ? "redo" : "undo");
}
