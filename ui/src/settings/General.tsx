import { useRef, useState, type ReactElement } from "react";
import { Notice } from "../common/Notice";
import { Picker, type Option } from "../common/Picker";
import { api, type Preferences, type Theme } from "../platform";
import { messageOf } from "../state/alerts";
import { Defaults } from "./Defaults";
import { Row, SwitchRow } from "./Row";

const THEMES: Option<Theme>[] = [
  { value: "system", name: "System" },
  { value: "light", name: "Light" },
  { value: "dark", name: "Dark" },
];

export function General({ saved }: { saved: Preferences }): ReactElement {
  // Ahead of what is saved, so that one quick change does not undo another.
  const [unsaved, setUnsaved] = useState<Preferences | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  const saving = useRef<Promise<unknown>>(Promise.resolve());
  const preferences = unsaved ?? saved;

  function change(part: Partial<Preferences>): void {
    const next = { ...preferences, ...part };
    setUnsaved(next);
    setFailure(null);
    saving.current = saving.current
      .then(() => api.setPreferences(next))
      .catch((cause: unknown) => {
        setUnsaved(null);
        setFailure(messageOf(cause));
      });
  }

  return (
    <>
      {failure && <Notice tone="alert" title={failure} />}
      <h3>New conversations</h3>
      <Defaults defaults={preferences.defaults} onChange={(defaults) => change({ defaults })} />
      <h3>Window</h3>
      <Row name="Theme">
        <Picker
          label="Theme"
          value={preferences.theme}
          options={THEMES}
          onChange={(theme) => change({ theme })}
        />
      </Row>
      <SwitchRow
        name="Expand commands"
        description="Show a command's output from the start."
        isOn={preferences.expandCommands}
        onChange={(expandCommands) => change({ expandCommands })}
      />
      <SwitchRow
        name="Expand edits"
        description="Show an edit's diff from the start."
        isOn={preferences.expandEdits}
        onChange={(expandEdits) => change({ expandEdits })}
      />
      <Row name="Editor" description="The command that opens a file, such as code or zed.">
        <input
          className="input"
          aria-label="Editor"
          placeholder="Automatic"
          spellCheck={false}
          value={preferences.editor}
          onChange={({ target }) => change({ editor: target.value })}
        />
      </Row>
    </>
  );
}
