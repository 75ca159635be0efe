// What is known of each diagram. It outlives the row, which so comes back at once and at the same size.

import { Store } from "../../state/store";
import type { Picture } from "./render";

const KEPT_DRAWINGS = 100;

export class Drawing {
  /** `null` until it is drawn, and if it cannot be. */
  readonly picture = new Store<Picture | null>(null);
  readonly showsSource = new Store(false);
  readonly #source: string;
  #isDark: boolean | undefined;

  constructor(source: string) {
    this.#source = source;
  }

  /** Draws it unless that was done for this scheme. The old picture stays meanwhile. */
  async update(isDark: boolean): Promise<void> {
    if (this.#isDark === isDark) return;
    this.#isDark = isDark;
    const { draw } = await import("./draw");
    this.picture.set(await draw(this.#source, isDark));
  }
}

/** The one used longest ago is first. */
const drawings = new Map<string, Drawing>();

export function drawingOf(source: string): Drawing {
  const drawing = drawings.get(source) ?? new Drawing(source);
  drawings.delete(source);
  drawings.set(source, drawing);
  const [oldest] = drawings.keys();
  if (drawings.size > KEPT_DRAWINGS && oldest !== undefined) drawings.delete(oldest);
  return drawing;
}
