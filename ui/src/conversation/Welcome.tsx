import { Folder, FolderPlus } from "lucide-react";
import { useMemo, type ReactElement } from "react";
import logo from "../../../icons/icon.svg";
import { Button } from "../common/Button";
import { baseName } from "../common/format";
import { Picker } from "../common/Picker";
import { api } from "../platform";
import { groupByProject } from "../sidebar/rows";
import { useSelected } from "../state/store";
import { conversations, useProjects } from "../state/topics";
import { focusComposer, openProject } from "./actions";

/** As much of a prompt as the transcript shows at first. */
const PROMPT_PREVIEW_CHARS = 3000;

interface Props {
  project: string | null;
  firstPrompt: string | null;
  obstacle: ReactElement | null;
}

/** Stands in for the transcript until a conversation has begun. */
export function Welcome({ project, firstPrompt, obstacle }: Props): ReactElement | null {
  const projects = useProjects();
  const summaries = useSelected(conversations, ({ rows }) => rows);
  const folders = useMemo(
    () => [...groupByProject(summaries, projects?.opened ?? []).keys()],
    [summaries, projects],
  );
  if (!projects) return null;
  if (firstPrompt !== null) {
    return (
      <div className="first-prompt prompt column">
        <article data-author="user" aria-busy dir="auto">
          {firstPrompt.slice(0, PROMPT_PREVIEW_CHARS)}
        </article>
      </div>
    );
  }
  return (
    <div className="welcome">
      <img src={logo} alt="" />
      <h2>{project && !obstacle ? `What shall we do in ${baseName(project)}?` : "Welcome to Tiller"}</h2>
      {!project && !obstacle && <p className="muted">Choose the folder that Codex is to work in.</p>}
      {obstacle ?? (
        <div className="actions">
          {folders.length > 0 && (
            <Picker
              label="Project"
              icon={Folder}
              value={project}
              options={folders.map((folder) => ({
                value: folder,
                name: baseName(folder),
                description: folder,
              }))}
              onChange={api.setCurrentProject}
              onClose={focusComposer}
            />
          )}
          <Button look={project ? "quiet" : "primary"} icon={FolderPlus} onClick={openProject}>
            Open a folder
          </Button>
        </div>
      )}
    </div>
  );
}
