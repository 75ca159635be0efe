import { Eye, Shield, ShieldCheck, ShieldOff } from "lucide-react";
import { memo, type ReactElement } from "react";
import { Picker } from "../common/Picker";
import { ACCESS, effortName } from "../common/settingNames";
import { focusComposer } from "../conversation/actions";
import { NO_SETTINGS } from "../conversation/target";
import type { Settings } from "../platform";
import { useStatus } from "../state/topics";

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
    const { efforts = [], tiers = [], defaultEffort = null } = models.find((other) => other.id === id) ?? {};
    const keepsEffort = settings.effort === null || efforts.some((effort) => effort.id === settings.effort);
    const { tier } = settings;
    const keepsTier = tier === null || tier === "standard" || tiers.some((other) => other.id === tier.named);
    onChange({
      ...NO_SETTINGS,
      model: id,
      effort: keepsEffort ? null : defaultEffort,
      tier: keepsTier ? null : "standard",
    });
  }

  return (
    <>
      <Picker
        label="Model"
        value={settings.model}
        options={models.map(({ id, name, description }) => ({ value: id, name, description }))}
        onChange={chooseModel}
        onOpen={onOpen}
        onClose={focusComposer}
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
        onClose={focusComposer}
      />
      <Picker
        label="Access"
        icon={ACCESS_ICONS[access ?? "custom"]}
        className={access === "full" ? "risky" : undefined}
        value={access}
        options={ACCESS.filter(({ value }) => value === access || accessLevels.includes(value))}
        onChange={(access) => onChange({ ...NO_SETTINGS, access })}
        onOpen={onOpen}
        onClose={focusComposer}
      />
    </>
  );
});
