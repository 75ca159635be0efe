import { useSyncExternalStore } from "react";

/** State that lives outside React. */
export class Observable {
  readonly #listeners = new Set<() => void>();

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Resolves after the first change that makes `holds` true. */
  until(holds: (source: this) => boolean): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.subscribe(() => {
        if (!holds(this)) return;
        stop();
        resolve();
      });
    });
  }

  protected notify(): void {
    for (const listener of this.#listeners) listener();
  }
}

export class Store<Value> extends Observable {
  #value: Value;

  constructor(value: Value) {
    super();
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set(value: Value): void {
    this.#value = value;
    this.notify();
  }
}

/** Renders the component again only when what `select` picks is a different value. */
export function useSelected<Source extends Observable, Value>(
  source: Source,
  select: (source: Source) => Value,
): Value {
  return useSyncExternalStore(source.subscribe, () => select(source));
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSelected(store, ({ value }) => value);
}
