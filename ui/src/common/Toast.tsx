import { X } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import { Store, useStore } from "../state/store";
import { Button } from "./Button";
import "./toast.css";

const SHOWN_MS = 12_000;

interface Done {
  text: string;
  undo?: () => Promise<unknown>;
}

/** What was last done, where the window would not otherwise show it. */
export const toast = new Store<Done | null>(null);

export function Toast(): ReactElement {
  const done = useStore(toast);
  return <div aria-live="polite">{done && <Message key={done.text} done={done} />}</div>;
}

function Message({ done }: { done: Done }): ReactElement {
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    const timer = isHeld ? undefined : setTimeout(() => toast.value === done && toast.set(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [done, isHeld]);

  return (
    <div
      className="toast"
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      <span className="ellipsis" title={done.text}>
        {done.text}
      </span>
      {done.undo && <Button onClick={done.undo}>Undo</Button>}
      <Button look="quiet" icon={X} label="Dismiss" onClick={() => toast.set(null)} />
    </div>
  );
}
