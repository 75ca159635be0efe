import { FileMinus, FilePen, FilePlus } from "lucide-react";
import { use, type ReactElement } from "react";
import { relativePath, revealHidden } from "../common/format";
import { Diff } from "../markup/Diff";
import { api, type Block, type FileDiff, type FileEdit } from "../platform";
import { usePreferences } from "../state/topics";
import { ScopeContext, useExpansion } from "./context";
import { ProgressLabel, StepCard, type Stage } from "./Step";

const ICONS = { add: FilePlus, delete: FileMinus, update: FilePen };
const VERBS = { add: "Create", delete: "Delete", update: "Edit" };

interface Props {
  block: Block;
  file: FileDiff;
  progress?: Stage;
  /** Shows only the heading until it is opened. */
  isFolded?: boolean;
}

/** The change to one file. */
export function EditCard({ block, file, progress, isFolded = false }: Props): ReactElement {
  const { path, movedTo, action, added, removed } = file.edit;
  const { folder } = use(ScopeContext);
  const expansion = useExpansion(block, file.cut, usePreferences()?.expandEdits && !isFolded);
  const { content } = expansion.block;
  const { lines, cut } = content.kind === "edit" ? content.file : file;
  const isShown = expansion.isExpanded || !isFolded;
  const paths = pathsOf(file.edit).map((each) => revealHidden(relativePath(each, folder)));
  return (
    <StepCard
      icon={ICONS[action]}
      title={
        <>
          <span className="muted">{movedTo ? "Move" : VERBS[action]}</span> <code>{paths.join(" → ")}</code>
        </>
      }
      outcome={
        <>
          {progress && <ProgressLabel progress={progress} />}
          {added > 0 && <span className="lines-added">+{added}</span>}
          {removed > 0 && <span className="lines-removed">−{removed}</span>}
        </>
      }
      expansion={file.cut || isFolded ? expansion : undefined}
      onOpenFile={
        progress === "done" && action !== "delete" ? () => api.openFile("", movedTo ?? path) : undefined
      }
    >
      {isShown && lines.length > 0 && (
        <div className={`step-body changes ${file.cut && !expansion.isExpanded ? "preview" : ""}`}>
          <Diff path={movedTo ?? path} lines={lines} />
        </div>
      )}
      {isShown && cut && !expansion.isExpanded && (
        <button type="button" className="step-note" aria-expanded={false} onClick={expansion.toggle}>
          Show the whole change
        </button>
      )}
      {cut && expansion.isExpanded && <p className="step-note">This is the start of a longer change.</p>}
    </StepCard>
  );
}

export function pathsOf({ path, movedTo }: FileEdit): string[] {
  return movedTo ? [path, movedTo] : [path];
}
