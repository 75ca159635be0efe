import { Eye, Shield, ShieldCheck, ShieldOff } from "lucide-react";
import { memo, type ReactElement } from "react";
import { Picker, type Option } from "../common/Picker";
import type { Access, Settings } from "../platform";
import { useStatus } from "../state/topics";

export const NO_SETTINGS: Settings = {
  model: null,
  effort: null,
  tier: null,
  access: null,
  approval: null,
  mode: null,
};

const ACCESS: Option<Access>[] = [
  { value: "readOnly", name: "Read only", description: "Reads files, and asks before anything else." },
  { value: "workspace", name: "Workspace", description: "Edits and runs in this folder, and asks for more." },
  {
    value: "autoReview",
    name: "Auto-review",
    description: "As Workspace, but a reviewing agent answers for you.",
  },
  { value: "full", name: "Full access", description: "No sandbox, and no questions." },
  { value: "custom", name: "Custom", description: "As your Codex configuration says." },
];
const ACCESS_ICONS = {
  readOnly: Eye,
  workspace: ShieldCheck,
  autoReview: ShieldCheck,
  full: ShieldOff,
  custom: Shield,
};

interface Props {
  settings: Settings;
  /** Takes the fields that change. The others are null. */
  onChange: (change: Settings) => void;
  onOpen: () => void;
}

export const SettingsPickers = memo(function SettingsPickers({
  settings,
  onChange,
  onOpen,
}: Props): ReactElement {
  const { models = [], accessLevels = [] } = useStatus() ?? {};
  const { access } = settings;
  const model = models.find(({ id }) => id === settings.model);

  function chooseModel(id: string): void {
    const { efforts = [], defaultEffort = null } = models.find((other) => other.id === id) ?? {};
    const keepsEffort = settings.effort === null || efforts.some((effort) => effort.id === settings.effort);
    onChange({ ...NO_SETTINGS, model: id, effort: keepsEffort ? null : defaultEffort });
  }

  return (
    <>
      <Picker
        label="Model"
        value={settings.model}
        options={models.map(({ id, name, description }) => ({ value: id, name, description }))}
        onChange={chooseModel}
        onOpen={onOpen}
      />
      <Picker
        label="Effort"
        value={settings.effort ?? model?.defaultEffort ?? null}
        options={(model?.efforts ?? []).map(({ id, description }) => ({
          value: id,
          name: effortName(id),
          description,
        }))}
        onChange={(effort) => onChange({ ...NO_SETTINGS, effort })}
        onOpen={onOpen}
      />
      <Picker
        label="Access"
        icon={ACCESS_ICONS[access ?? "custom"]}
        className={access === "full" ? "risky" : undefined}
        value={access}
        options={ACCESS.filter(({ value }) => value === access || accessLevels.includes(value))}
        onChange={(access) => onChange({ ...NO_SETTINGS, access })}
        onOpen={onOpen}
      />
    </>
  );
});

function effortName(id: string): string {
  return id === "xhigh" ? "Extra high" : id.charAt(0).toUpperCase() + id.slice(1);
}
