import { Tabs } from "@base-ui/react/tabs";
import { X } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../common/Button";
import { Dialog } from "../common/Dialog";
import { closeDialog } from "../common/DialogHost";
import { usePreferences } from "../state/topics";
import { Plugins, Skills } from "./Extras";
import { General } from "./General";
import { McpServers } from "./McpServers";
import "./settings.css";

export type Page = "General" | "Skills" | "Plugins" | "MCP servers";

export function Settings({ page }: { page: Page }): ReactElement {
  const preferences = usePreferences();
  const pages: Record<Page, ReactElement | null> = {
    General: preferences && <General saved={preferences} />,
    Skills: <Skills />,
    Plugins: <Plugins />,
    "MCP servers": <McpServers />,
  };
  return (
    <Dialog title="Settings" className="settings" onClose={closeDialog}>
      <Tabs.Root defaultValue={page} orientation="vertical" className="settings-pages">
        <Tabs.List activateOnFocus>
          {Object.keys(pages).map((name) => (
            <Tabs.Tab key={name} value={name}>
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {Object.entries(pages).map(([name, content]) => (
          <Tabs.Panel key={name} value={name}>
            {content}
          </Tabs.Panel>
        ))}
      </Tabs.Root>
      <Button look="quiet" icon={X} label="Close" className="settings-close" onClick={closeDialog} />
    </Dialog>
  );
}
