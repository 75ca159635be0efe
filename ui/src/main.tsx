import "./styles/base.css";
import { CSPProvider } from "@base-ui/react/csp-provider";
import { createRoot } from "react-dom/client";
import { Alerts } from "./common/Alerts";
import { Boundary } from "./common/Boundary";
import { DialogHost } from "./common/DialogHost";
import { Toast } from "./common/Toast";
import { undoOnKey } from "./common/undo";
import { ConversationPane } from "./conversation/ConversationPane";
import { runShortcut } from "./palette/shortcuts";
import { api } from "./platform";
import { ChosenTheme } from "./settings/ChosenTheme";
import { leaveRemovedConversations } from "./sidebar/leave";
import { Sidebar } from "./sidebar/Sidebar";
import { ignore, report } from "./state/alerts";

// So no command fails unseen, and a caller needs no handler unless it has more to do.
addEventListener("unhandledrejection", (event) => report(event.reason));

// Codex announces nothing of what its other clients do.
addEventListener("focus", () => api.refreshConversations().catch(ignore));

addEventListener("keydown", runShortcut);
addEventListener("keydown", undoOnKey, { capture: true });
leaveRemovedConversations();

createRoot(document.getElementById("root") as HTMLElement).render(
  <CSPProvider disableStyleElements>
    <Boundary>
      <Sidebar />
    </Boundary>
    <Boundary>
      <ConversationPane />
    </Boundary>
    <Alerts />
    <Toast />
    <DialogHost />
    <ChosenTheme />
  </CSPProvider>,
);
