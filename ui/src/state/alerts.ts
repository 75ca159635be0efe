import { Store } from "./store";

/** Failures that have no place of their own in the window. Each stays until it is dismissed. */
export const alerts = new Store<readonly string[]>([]);

/** The sentence of a `Problem` or an `Error`. */
export function messageOf(failure: unknown): string {
  return String(typeof failure === "object" && failure && "message" in failure ? failure.message : failure);
}

export function report(failure: unknown): void {
  const message = messageOf(failure);
  alerts.set([...alerts.value.filter((other) => other !== message), message].slice(-3));
}

export function dismiss(message: string): void {
  alerts.set(alerts.value.filter((other) => other !== message));
}

/** For work that nobody asked for, whose failure shows when they do. */
export function ignore(): void {}
