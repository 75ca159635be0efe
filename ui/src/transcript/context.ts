import { createContext, use, useCallback, useState } from "react";
import { useRequest } from "../common/useRequest";
import { api, type Block } from "../platform";

/** The conversation that a block is drawn in. */
export interface Scope {
  conversation: string;
  folder: string | undefined;
  /** The blocks that the reader has opened or closed. It outlives rows that scroll out of view. */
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

/** Whether a block is open. If `isCut`, opening it reads the rest. */
export function useExpansion(block: Block, isCut: boolean, startsOpen = false): Expansion {
  const { conversation, expanded } = use(ScopeContext);
  const [isToggled, setToggled] = useState(expanded.has(block.id));
  const isExpanded = isToggled !== startsOpen;
  const read = useCallback(
    () => api.readBlock(conversation, block.entryId, block.content.kind === "edit" ? block.content.index : 0),
    [conversation, block],
  );
  const { value, error } = useRequest(isExpanded && isCut ? read : null);
  const toggle = (): void => {
    if (!expanded.delete(block.id)) expanded.add(block.id);
    setToggled(!isToggled);
  };
  return { isExpanded, toggle, block: value ?? block, error };
}
