import type { ReactElement } from "react";
import type { Status } from "../platform";
import { useStatus } from "../state/topics";
import "./connection.css";

/** Whether Codex runs, and as whom. */
export function ConnectionLine(): ReactElement {
  const [tone, text] = describe(useStatus());
  return (
    <div className={`connection-line ${tone}`} role="status">
      <span className="ellipsis">{text}</span>
    </div>
  );
}

function describe(status: Status | null): [tone: "good" | "bad" | "pending", text: string] {
  switch (status?.connection.state) {
    case "failed":
    case "closed":
      return ["bad", "Codex is not running"];
    case "ready": {
      const { account } = status;
      if (account.state === "signedOut" || account.state === "signingIn") return ["pending", "Signed out"];
      return ["good", (account.state === "signedIn" && account.email) || "Codex is ready"];
    }
    default:
      return ["pending", "Starting Codex…"];
  }
}
