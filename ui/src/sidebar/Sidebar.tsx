import { Search } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Button } from "../common/Button";
import type { Command } from "../common/command";
import { ConnectionLine } from "../connection/ConnectionLine";
import {
  ARCHIVE,
  NEW_CONVERSATION,
  OPEN_FOLDER,
  PALETTE,
  SETTINGS,
  shortcutName,
} from "../palette/shortcuts";
import { ConversationList } from "./ConversationList";
import "./sidebar.css";

export function Sidebar(): ReactElement {
  const [filter, setFilter] = useState("");
  return (
    <aside className="sidebar">
      <header>
        <label className="filter">
          <Search />
          <input
            aria-label="Filter conversations"
            placeholder="Filter"
            spellCheck={false}
            value={filter}
            onChange={(event) => setFilter(event.target.value)}
            onKeyDown={(event) => event.key === "Escape" && setFilter("")}
          />
        </label>
        <CommandButton command={OPEN_FOLDER} />
        <CommandButton command={NEW_CONVERSATION} />
      </header>
      <ConversationList filter={filter} />
      <footer>
        <ConnectionLine />
        <CommandButton command={PALETTE} />
        <CommandButton command={ARCHIVE} />
        <CommandButton command={SETTINGS} />
      </footer>
    </aside>
  );
}

function CommandButton({ command: { label, icon, key, run } }: { command: Command }): ReactElement {
  const title = key ? `${label} (${shortcutName(key)})` : label;
  return <Button look="quiet" icon={icon} label={label} title={title} onClick={run} />;
}
