import type { ReactElement } from "react";
import { alerts, dismiss } from "../state/alerts";
import { useStore } from "../state/store";
import { Button } from "./Button";
import { Notice } from "./Notice";

export function Alerts(): ReactElement {
  return (
    <div className="alerts">
      {useStore(alerts).map((message) => (
        <Notice key={message} tone="alert" title={message}>
          <Button onClick={() => dismiss(message)}>Dismiss</Button>
        </Notice>
      ))}
    </div>
  );
}
