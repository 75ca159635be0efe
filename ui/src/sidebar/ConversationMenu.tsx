import { Menu } from "@base-ui/react/menu";
import { Ellipsis } from "lucide-react";
import type { ReactElement } from "react";
import { MenuPopup } from "../common/MenuPopup";
import type { Summary } from "../platform";
import { operationsOn } from "./operations";

export function ConversationMenu({ summary }: { summary: Summary | undefined }): ReactElement | null {
  if (!summary) return null;
  return (
    <Menu.Root>
      <Menu.Trigger className="button quiet icon-only conversation-menu" aria-label="Conversation actions">
        <Ellipsis />
      </Menu.Trigger>
      <MenuPopup groups={operationsOn(summary)} align="end" />
    </Menu.Root>
  );
}
