// Hands diagrams to the worker one at a time. It is started for the first, and ended when idle.

import type { Job, Picture } from "./render";
import { currentTheme } from "./theme";

const TIME_LIMIT_MS = 15_000;
const IDLE_MS = 30_000;

let worker: Worker | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Gives `null` if the diagram is invalid, too large or too slow. */
export function draw(source: string, isDark: boolean): Promise<Picture | null> {
  const job = { source, theme: currentTheme(isDark) };
  const picture = queue.then(() => run(job)).catch(() => null);
  queue = picture;
  return picture;
}

function run(job: Job): Promise<Picture | null> {
  clearTimeout(idleTimer);
  const current = (worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
  return new Promise((resolve) => {
    const giveUp = (): void => {
      clearTimeout(deadline);
      stop();
      resolve(null);
    };
    const deadline = setTimeout(giveUp, TIME_LIMIT_MS);
    current.onerror = giveUp;
    current.onmessage = ({ data }: MessageEvent<Picture | null>) => {
      clearTimeout(deadline);
      idleTimer = setTimeout(stop, IDLE_MS);
      resolve(data);
    };
    current.postMessage(job);
  });
}

function stop(): void {
  worker?.terminate();
  worker = undefined;
}
