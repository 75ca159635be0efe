import { Autocomplete } from "@base-ui/react/autocomplete";
import { MessageSquare, Search } from "lucide-react";
import { useMemo, useState, type ReactElement } from "react";
import type { Command } from "../common/command";
import { Dialog } from "../common/Dialog";
import { closeDialog } from "../common/DialogHost";
import { baseName } from "../common/format";
import { findMatches } from "../common/search";
import { openConversation, titleOf } from "../conversation/actions";
import type { Summary } from "../platform";
import { conversations, usePreferences } from "../state/topics";
import { conversationCommands, generalCommands } from "./commands";
import { shortcutName } from "./shortcuts";
import "./palette.css";

/** Only these are drawn, however many match. Typing narrows the rest. */
const MOST_CONVERSATIONS = 40;

interface Item extends Command {
  id: string;
  hint: string | undefined;
}

export function Palette(): ReactElement {
  const [query, setQuery] = useState("");
  const preferences = usePreferences();
  // The list is read at each key and not followed, so no row moves under the highlight.
  const groups = useMemo(() => {
    const group = (
      value: string,
      commands: Command[],
      alsoFoundBy = "",
    ): { value: string; items: Item[] } => ({
      value,
      items: findMatches(commands, query, ({ label }) => `${label} ${alsoFoundBy}`, Infinity).map(
        commandItem,
      ),
    });
    return [
      group("This conversation", conversationCommands(), "conversation"),
      group("Commands", generalCommands(preferences)),
      {
        value: "Conversations",
        items: findMatches(conversations.rows, query, titleOf, MOST_CONVERSATIONS).map(conversationItem),
      },
    ].filter(({ items }) => items.length > 0);
  }, [query, preferences]);

  return (
    <Dialog title="Command palette" className="palette" onClose={closeDialog}>
      <Autocomplete.Root
        open
        inline
        items={groups}
        filter={null}
        autoHighlight="always"
        keepHighlight
        itemToStringValue={({ label }: Item) => label}
        value={query}
        onValueChange={(value, { reason }) => reason !== "item-press" && setQuery(value)}
      >
        <div className="palette-field">
          <Search />
          <Autocomplete.Input aria-label="Search" placeholder="Search commands and conversations" />
        </div>
        {groups.length === 0 && <p className="placeholder">Nothing matches.</p>}
        <Autocomplete.List className="palette-list">
          {groups.map(({ value, items }) => (
            <Autocomplete.Group key={value} items={items}>
              <Autocomplete.GroupLabel className="palette-group">{value}</Autocomplete.GroupLabel>
              {items.map((item) => (
                <Autocomplete.Item key={item.id} value={item} onClick={() => choose(item)}>
                  <item.icon />
                  <span className="ellipsis" dir="auto">
                    {item.label}
                  </span>
                  <small className="ellipsis">{item.hint}</small>
                </Autocomplete.Item>
              ))}
            </Autocomplete.Group>
          ))}
        </Autocomplete.List>
      </Autocomplete.Root>
    </Dialog>
  );
}

function choose({ run }: Command): void {
  closeDialog();
  // After the dialog has given the focus back, so that the command can move it.
  setTimeout(run);
}

function commandItem(command: Command): Item {
  return { ...command, id: command.label, hint: command.key && shortcutName(command.key) };
}

function conversationItem(summary: Summary): Item {
  const { id, folder } = summary;
  return {
    id,
    label: titleOf(summary),
    icon: MessageSquare,
    hint: baseName(folder),
    run: () => openConversation(summary),
  };
}
