import { useEffect, useState } from "react";
import type { Target } from "../conversation/target";
import { messageOf } from "../state/alerts";
import { suggestCommands, suggestFiles, suggestSkills, type Suggestion } from "./suggest";
import type { Token } from "./token";

export interface Offer {
  items: Suggestion[];
  /** Stands in for the items. */
  note?: string;
}

/** What to offer for a word. Files and skills keep their last answer until the next arrives. */
export function useSuggestions(target: Target, token: Token | null): Offer | null {
  const { folder } = target;
  const { sign, query = "" } = token ?? {};
  const [found, setFound] = useState<(Offer & { sign: string }) | null>(null);
  useEffect(() => {
    if (folder === undefined || (sign !== "@" && sign !== "$")) return;
    let current = true;
    (sign === "@" ? suggestFiles : suggestSkills)(folder, query).then(
      (items) => current && setFound({ sign, items, note: emptyNote(sign, query) }),
      (failure: unknown) => current && setFound({ sign, items: [], note: messageOf(failure) }),
    );
    return () => {
      current = false;
    };
  }, [folder, sign, query]);

  if (sign === undefined) {
    if (found) setFound(null);
    return null;
  }
  if (sign === "/") return { items: suggestCommands(target, query) };
  return found?.sign === sign ? found : { items: [], note: sign === "@" ? "Searching…" : undefined };
}

function emptyNote(sign: string, query: string): string | undefined {
  if (sign === "@") return query === "" ? "Type a part of a file's name" : "No file matches";
  // `$HOME` and `$5` are just text.
  return query === "" ? "This project has no skills" : undefined;
}
