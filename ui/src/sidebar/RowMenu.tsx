import { ContextMenu } from "@base-ui/react/context-menu";
import { useState, type ReactElement, type ReactNode } from "react";
import { MenuPopup } from "../common/MenuPopup";
import { useSelected } from "../state/store";
import { conversations } from "../state/topics";
import { operationsOn } from "./operations";

/** One context menu for all the rows, so that scrolling makes none. */
export function RowMenu({ height, children }: { height: number; children: ReactNode }): ReactElement {
  const [id, setId] = useState<string>();
  const summary = useSelected(conversations, (list) => list.get(id));
  return (
    <ContextMenu.Root
      open={summary !== undefined}
      onOpenChange={(open, { event: { target } }) =>
        setId(open && target instanceof Element ? target.closest("a")?.dataset.id : undefined)
      }
    >
      <ContextMenu.Trigger className="list" style={{ height }}>
        {children}
      </ContextMenu.Trigger>
      {summary && <MenuPopup groups={operationsOn(summary)} />}
    </ContextMenu.Root>
  );
}
