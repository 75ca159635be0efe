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
      onOpenChange={(open, { event }) => setId(open ? conversationAt(event.target) : undefined)}
    >
      <ContextMenu.Trigger className="list" style={{ height }}>
        {children}
      </ContextMenu.Trigger>
      {summary && <MenuPopup groups={operationsOn(summary)} />}
    </ContextMenu.Root>
  );
}

function conversationAt(target: EventTarget | null): string | undefined {
  // The menu key aims at a corner of the link, which is round, so it hits the row around it.
  const row = target instanceof Element ? target.closest(".list > div") : null;
  return row?.querySelector("a")?.dataset.id;
}
