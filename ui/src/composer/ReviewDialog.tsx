import { useState, type ReactElement } from "react";
import type { Target } from "../conversation/target";
import { api, type ReviewTarget } from "../platform";
import { ActionDialog } from "./ActionDialog";
import { useKept } from "./useKept";

type Kind = ReviewTarget["kind"];

const KINDS: { kind: Kind; name: string; asks?: string }[] = [
  { kind: "uncommittedChanges", name: "Uncommitted changes" },
  { kind: "baseBranch", name: "Changes against a branch", asks: "Base branch" },
  { kind: "commit", name: "One commit", asks: "Commit hash" },
  { kind: "custom", name: "Something else", asks: "Instructions" },
];

export function ReviewDialog({ target }: { target: Target }): ReactElement {
  const [chosen, setChosen] = useState<Kind>("uncommittedChanges");
  const [details, setDetails, forget] = useKept<Partial<Record<Kind, string>>>("review", {});
  const detail = details[chosen] ?? "";
  const asks = KINDS.find(({ kind }) => kind === chosen)?.asks;
  const submit = (): Promise<void> =>
    target.act((id) => api.startReview(id, subjectOf(chosen, detail.trim()))).then(forget);

  return (
    <ActionDialog title="Review" action="Start review" onSubmit={submit}>
      <fieldset aria-label="What to review">
        {KINDS.map(({ kind, name }) => (
          <label key={kind} className="choice">
            <input type="radio" name="kind" checked={kind === chosen} onChange={() => setChosen(kind)} />
            {name}
          </label>
        ))}
      </fieldset>
      {asks && (
        <label>
          {asks}
          <input
            className="input"
            name="detail"
            required
            value={detail}
            onChange={(event) => setDetails({ ...details, [chosen]: event.target.value })}
          />
        </label>
      )}
    </ActionDialog>
  );
}

function subjectOf(kind: Kind, detail: string): ReviewTarget {
  if (kind === "baseBranch") return { kind, branch: detail };
  if (kind === "commit") return { kind, sha: detail, title: null };
  return kind === "custom" ? { kind, instructions: detail } : { kind };
}
