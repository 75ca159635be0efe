import type { ReactElement } from "react";
import { Store, useStore } from "../state/store";
import { Boundary } from "./Boundary";

const dialog = new Store<ReactElement | null>(null);

/** Shows a dialog that outlives the menu or row that asked for it, in place of any other such. */
export function showDialog(element: ReactElement): void {
  dialog.set(element);
}

export function closeDialog(): void {
  dialog.set(null);
}

export function DialogHost(): ReactElement | null {
  const element = useStore(dialog);
  return element && <Boundary>{element}</Boundary>;
}
