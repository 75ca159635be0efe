import { use, useCallback, useState, type ReactElement } from "react";
import { relativePath } from "../common/format";
import { useRequest } from "../common/useRequest";
import { api, type FileDiff } from "../platform";
import { ScopeContext } from "../transcript/context";
import { EditCard, pathsOf } from "../transcript/EditCard";

/** The files that an edit would change. Those outside the project lead. */
export function Changes({ entry }: { entry: string }): ReactElement {
  const scope = use(ScopeContext);
  const { conversation, folder } = scope;
  // What is opened here is not thereby opened in the transcript.
  const [ownScope] = useState(() => ({ ...scope, expanded: new Set<string>() }));
  const { value, error } = useRequest(
    useCallback(() => api.readPreviews(conversation, entry), [conversation, entry]),
  );
  if (!value) return <p className="muted">{error ?? "Reading the changes…"}</p>;

  const isOutside = ({ edit }: FileDiff): boolean =>
    pathsOf(edit).some((path) => relativePath(path, folder) === path || /[/\\]\.\.[/\\]/.test(path));
  const files = value.flatMap((block) =>
    block.content.kind === "edit" ? [{ block, file: block.content.file }] : [],
  );
  const outside = files.filter(({ file }) => isOutside(file));
  return (
    <ScopeContext value={ownScope}>
      <div className="step-group">
        <p>
          {files.length} {files.length === 1 ? "file" : "files"}
          {outside.length > 0 && (
            <strong className="progress waiting">, {outside.length} outside the project</strong>
          )}
        </p>
        {[...outside, ...files.filter(({ file }) => !isOutside(file))].map(({ block, file }) => (
          <EditCard key={block.id} block={block} file={file} isFolded={files.length > 1} />
        ))}
      </div>
    </ScopeContext>
  );
}
