import { FileMinus, FilePen, FilePlus } from "lucide-react";
import { use, type ReactElement } from "react";
import { relativePath, revealHidden } from "../common/format";
import { Diff } from "../markup/Diff";
import type { Block, FileDiff } from "../platform";
import { ScopeContext, useExpansion, type Expansion } from "./context";
import { ProgressLabel, StepCard, type Stage } from "./Step";

const PREVIEW_LINES = 14;
const ICONS = { add: FilePlus, delete: FileMinus, update: FilePen };
const VERBS = { add: "Create", delete: "Delete", update: "Edit" };

export function EditCard(props: { block: Block; files: FileDiff[]; progress: Stage }): ReactElement {
  const { block, files, progress } = props;
  return (
    <div className="step-group">
      {files.map((file, index) => (
        <FilePreview key={index} block={block} index={index} file={file} progress={progress} />
      ))}
    </div>
  );
}

function FilePreview(props: { block: Block; index: number; file: FileDiff; progress: Stage }): ReactElement {
  const { block, index, file, progress } = props;
  const expansion = useExpansion(block, file.cut, index);
  const { content } = expansion.block;
  const whole = (content.kind === "edit" && content.files[index]) || file;
  const hasMore = file.cut || file.lines.length > PREVIEW_LINES;
  return <FileCard file={whole} progress={progress} expansion={hasMore ? expansion : undefined} />;
}

/** The change to one file. Without `expansion`, all of it shows. */
export function FileCard(props: { file: FileDiff; progress?: Stage; expansion?: Expansion }): ReactElement {
  const { file, progress, expansion } = props;
  const { path, movedTo, action, added, removed } = file.edit;
  const { folder } = use(ScopeContext);
  const isPreview = expansion?.isExpanded === false;
  const paths = (movedTo ? [path, movedTo] : [path]).map((each) => revealHidden(relativePath(each, folder)));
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
      expansion={expansion}
    >
      {file.lines.length > 0 && (
        <div className={`step-body changes ${isPreview ? "preview" : ""}`}>
          <Diff path={movedTo ?? path} lines={isPreview ? file.lines.slice(0, PREVIEW_LINES) : file.lines} />
        </div>
      )}
      {isPreview && (
        <button type="button" className="step-note" aria-expanded={false} onClick={expansion.toggle}>
          Show the whole change
        </button>
      )}
    </StepCard>
  );
}
