import { Trash2 } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Button } from "../common/Button";
import { Dialog } from "../common/Dialog";
import { closeDialog } from "../common/DialogHost";
import { baseName } from "../common/format";
import { Loaded } from "../common/Loaded";
import { Notice } from "../common/Notice";
import { findMatches } from "../common/search";
import { toast } from "../common/Toast";
import { useAttempt } from "../common/useAttempt";
import { titleOf } from "../conversation/actions";
import { api, type Summary } from "../platform";
import { DeleteDialog } from "./dialogs";
import "./archive.css";

const MOST_SHOWN = 100;

export function ArchiveView(): ReactElement {
  const [query, setQuery] = useState("");
  return (
    <Dialog title="Archived conversations" className="archive" onClose={closeDialog}>
      <input
        className="input"
        aria-label="Filter the archive"
        placeholder="Filter"
        spellCheck={false}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <Loaded read={api.listArchived} empty="Nothing is archived.">
        {(summaries) => <Archived summaries={summaries} query={query} />}
      </Loaded>
      <div className="actions">
        <Button onClick={closeDialog}>Close</Button>
      </div>
    </Dialog>
  );
}

function Archived({ summaries, query }: { summaries: Summary[]; query: string }): ReactElement {
  const [gone, setGone] = useState<string[]>([]);
  const [doomed, setDoomed] = useState<Summary | null>(null);
  const { attempt, problem } = useAttempt();

  function drop({ id }: Summary): void {
    setGone((others) => [...others, id]);
    // It may offer to undo the archiving.
    toast.set(null);
  }

  const left = summaries.filter(({ id }) => !gone.includes(id));
  const shown = findMatches(
    left,
    query,
    (summary) => `${titleOf(summary)} ${baseName(summary.folder)}`,
    MOST_SHOWN,
  );
  return (
    <>
      {problem && <Notice tone="alert" title={problem.message} />}
      {shown.length === 0 && (
        <p className="placeholder">{left.length > 0 ? "Nothing matches." : "Nothing is archived."}</p>
      )}
      <ul>
        {shown.map((summary) => (
          <li key={summary.id}>
            <div>
              <p className="ellipsis" dir="auto">
                {titleOf(summary)}
              </p>
              <p className="ellipsis muted">
                {baseName(summary.folder)} · {new Date(summary.updatedAt).toDateString()}
              </p>
            </div>
            <Button
              onClick={() => attempt(() => api.unarchiveConversation(summary.id).then(() => drop(summary)))}
            >
              Unarchive
            </Button>
            <Button look="quiet" icon={Trash2} label="Delete" onClick={() => setDoomed(summary)} />
          </li>
        ))}
      </ul>
      {shown.length === MOST_SHOWN && (
        <p className="muted">These are the newest. Filter to find older ones.</p>
      )}
      {doomed && (
        <DeleteDialog
          summary={doomed}
          isArchived
          onDeleted={() => drop(doomed)}
          onClose={() => setDoomed(null)}
        />
      )}
    </>
  );
}
