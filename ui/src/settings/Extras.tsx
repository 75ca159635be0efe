// Skills and plugins. Their switches are in Codex's configuration, so its other clients follow them.

import { useCallback, useState, type ReactElement } from "react";
import { Loaded } from "../common/Loaded";
import { Notice } from "../common/Notice";
import { useAttempt } from "../common/useAttempt";
import { api } from "../platform";
import { useProjects } from "../state/topics";
import { SwitchRow } from "./Row";

export function Skills(): ReactElement {
  const folder = useProjects()?.current ?? null;
  const read = useCallback(() => api.listSkills(folder), [folder]);
  return (
    <>
      <h3>Skills</h3>
      <Loaded read={read} empty="Codex has found no skills.">
        {(skills) =>
          skills.map(({ path, ...skill }) => (
            <Extra key={path} {...skill} save={(on) => api.setSkillEnabled(path, on)} />
          ))
        }
      </Loaded>
    </>
  );
}

export function Plugins(): ReactElement {
  return (
    <>
      <h3>Plugins</h3>
      <Loaded read={api.listPlugins} empty="No plugins are installed.">
        {(plugins) =>
          plugins.map(({ id, ...plugin }) => (
            <Extra key={id} {...plugin} description={id} save={(on) => api.setPluginEnabled(id, on)} />
          ))
        }
      </Loaded>
    </>
  );
}

interface Props {
  name: string;
  description: string;
  enabled: boolean;
  save: (enabled: boolean) => Promise<unknown>;
}

function Extra({ name, description, enabled, save }: Props): ReactElement {
  const [isOn, setOn] = useState(enabled);
  const { attempt, problem } = useAttempt();
  return (
    <>
      <SwitchRow
        name={name}
        description={description}
        isOn={isOn}
        onChange={(on) => attempt(() => save(on).then(() => setOn(on)))}
      />
      {problem && <Notice tone="alert" title={problem.message} />}
    </>
  );
}
