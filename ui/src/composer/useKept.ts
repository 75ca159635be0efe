import { useState } from "react";

const kept = new Map<string, unknown>();

/** State that outlives its component until it is forgotten, so that closing a form loses nothing. */
export function useKept<Value>(
  key: string,
  initial: Value,
): [value: Value, set: (value: Value) => void, forget: () => void] {
  const [value, setValue] = useState((kept.get(key) as Value | undefined) ?? initial);
  function set(next: Value): void {
    kept.set(key, next);
    setValue(next);
  }
  return [value, set, () => void kept.delete(key)];
}
