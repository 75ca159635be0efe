import { useEffect, useState } from "react";
import { api, type Token } from "../platform";
import { ignore } from "../state/alerts";

export interface Highlighted {
  code: string;
  lines: Token[][];
}

/** Code that still grows is coloured again after this much growth, so the total cost stays linear. */
const GROWTH = 1.25;
const LINE_LENGTH = 80;
const QUIET_MS = 150;
const CACHED_BLOCKS = 100;

/** Spares code that scrolls back into view from flashing plain. */
const cache = new Map<string, Highlighted>();

/** The colours of as much of the start of `code` as has been coloured so far. Text never waits for it. */
export function useHighlight(language: string, code: string): Highlighted | undefined {
  const [latest, setLatest] = useState(() => cache.get(`${language}\n${code}`));
  const [isBusy, setBusy] = useState(false);
  const usable = latest && code.startsWith(latest.code) ? latest : undefined;
  const done = usable?.code.length ?? 0;

  useEffect(() => {
    if (isBusy || !language || done === code.length) return undefined;
    const colour = async (isSettled: boolean): Promise<void> => {
      setBusy(true);
      const lines = await api.highlight(language, code).catch(ignore);
      const highlighted = { code, lines: lines ?? code.split("\n").map((text) => [{ text, class: null }]) };
      if (isSettled) remember(`${language}\n${code}`, highlighted);
      setLatest(highlighted);
      setBusy(false);
    };
    if (done === 0 || code.length >= done * GROWTH + LINE_LENGTH) {
      void colour(done === 0);
      return undefined;
    }
    const timer = setTimeout(() => colour(true), QUIET_MS);
    return () => clearTimeout(timer);
  }, [language, code, done, isBusy]);

  return usable;
}

function remember(key: string, highlighted: Highlighted): void {
  cache.set(key, highlighted);
  const [oldest] = cache.keys();
  if (cache.size > CACHED_BLOCKS && oldest !== undefined) cache.delete(oldest);
}
