import { TriangleAlert } from "lucide-react";
import { useMemo, type ReactElement } from "react";
import { Button } from "../common/Button";
import { Notice } from "../common/Notice";
import { useRequest } from "../common/useRequest";
import { api, type Warning } from "../platform";
import { Store, useStore } from "../state/store";
import { useStatus } from "../state/topics";
import "./warnings.css";

/** Not saved: what is still wrong is said again at the next start. */
const dismissed = new Store<readonly string[]>([]);

/** What Codex has to say of its configuration and of this folder's, one at a time. */
export function Warnings({ folder }: { folder: string | undefined }): ReactElement | null {
  const status = useStatus();
  const isReady = status?.connection.state === "ready";
  const read = useMemo(
    () => (folder && isReady ? () => api.readProjectWarnings(folder) : null),
    [folder, isReady],
  );
  const { value = [], error } = useRequest(read);
  const ofFolder = error
    ? [{ summary: "This project's configuration could not be read.", details: error }]
    : value;
  const hidden = useStore(dismissed);
  const [warning, ...others] = [...(status?.warnings ?? []), ...ofFolder].filter(
    (one) => !hidden.includes(keyOf(one)),
  );
  if (!warning) return null;
  return (
    <div className="warnings column">
      <Notice tone="warning" icon={TriangleAlert} title={warning.summary} details={warning.details}>
        <Button onClick={() => dismissed.set([...hidden, keyOf(warning)])}>Dismiss</Button>
        {others.length > 0 && <span className="muted">{others.length} more</span>}
      </Notice>
    </div>
  );
}

function keyOf({ summary, details }: Warning): string {
  return `${summary}\n${details}`;
}
