import { FolderPlus, Search, SquarePen } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Button } from "../common/Button";
import { ConnectionLine } from "../connection/ConnectionLine";
import { beginConversation, openProject } from "../conversation/actions";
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
        <Button look="quiet" icon={FolderPlus} label="Open folder" onClick={openProject} />
        <Button look="quiet" icon={SquarePen} label="New conversation" onClick={beginConversation} />
      </header>
      <ConversationList filter={filter} />
      <ConnectionLine />
    </aside>
  );
}
