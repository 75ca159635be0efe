import { createContext, use, useCallback, useState } from "react";
import { useRequest } from "../common/useRequest";
import { api, type Block } from "../platform";

/** The conversation that a block is drawn in. */
export interface Scope {
  conversation: string;
  folder: string | undefined;
  /** What the reader has opened. It outlives rows that scroll out of view. */
  expanded: Set<string>;
}

export const ScopeContext = createContext<Scope>({
  conversation: "",
  folder: undefined,
  expanded: new Set(),
});

export interface Expansion {
  isExpanded: boolean;
  toggle: () => void;
  /** The block with nothing cut from it, once that has been read. */
  block: Block;
  error: string | undefined;
}

/** Whether the reader has opened a block, or a part of one. If `isCut`, opening it reads the rest. */
export function useExpansion(block: Block, isCut: boolean, part = 0): Expansion {
  const key = `${part} ${block.id}`;
  const { conversation, expanded } = use(ScopeContext);
  const [isExpanded, setExpanded] = useState(expanded.has(key));
  const read = useCallback(() => api.readEntry(conversation, block.entryId), [conversation, block]);
  const { value, error } = useRequest(isExpanded && isCut ? read : null);
  const toggle = (): void => {
    if (!expanded.delete(key)) expanded.add(key);
    setExpanded(!isExpanded);
  };
  return { isExpanded, toggle, block: value ?? block, error };
}
