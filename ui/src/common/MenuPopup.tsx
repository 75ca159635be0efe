import { Menu } from "@base-ui/react/menu";
import type { ReactElement } from "react";
import type { Command } from "./command";
import "./menu.css";

/** The inside of a `Menu.Root` or a `ContextMenu.Root`. A line parts the groups. */
export function MenuPopup({ groups, align }: { groups: Command[][]; align?: "end" }): ReactElement {
  return (
    <Menu.Portal>
      <Menu.Positioner align={align} sideOffset={align && 4}>
        <Menu.Popup className="menu">
          {groups.map((commands) => (
            <Menu.Group key={commands.at(-1)?.label}>
              {commands.map(({ label, icon: Icon, run }) => (
                // After the menu has given the focus back, so that the command can move it.
                <Menu.Item key={label} onClick={() => setTimeout(run)}>
                  <Icon />
                  {label}
                </Menu.Item>
              ))}
            </Menu.Group>
          ))}
        </Menu.Popup>
      </Menu.Positioner>
    </Menu.Portal>
  );
}
