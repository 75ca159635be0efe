import type { ReactElement } from "react";
import { Picker, type Option } from "../common/Picker";
import { ACCESS, effortName } from "../common/settingNames";
import type { Model, Settings, Tier } from "../platform";
import { useStatus } from "../state/topics";
import { Row } from "./Row";

interface Props {
  defaults: Settings;
  onChange: (defaults: Settings) => void;
}

/** What a new conversation begins with. */
export function Defaults({ defaults, onChange }: Props): ReactElement {
  const { models = [], accessLevels = [] } = useStatus() ?? {};
  // With no model chosen, it depends on the project which one Codex takes.
  const candidates = (chosen: string | null): Model[] =>
    models.filter(({ id }) => chosen === null || id === chosen);
  const efforts = (model: string | null): string[] => [
    ...new Set(candidates(model).flatMap(({ efforts }) => efforts.map(({ id }) => id))),
  ];
  const tiers = (model: string | null): Map<string, string> =>
    new Map([
      ["standard", "Standard"],
      ...candidates(model).flatMap(({ tiers }) => tiers.map(({ id, name }) => [id, name] as const)),
    ]);

  function chooseModel(model: string | null): void {
    const effort = efforts(model).find((id) => id === defaults.effort) ?? null;
    const tier = tiers(model).has(tierId(defaults.tier) ?? "") ? defaults.tier : null;
    onChange({ ...defaults, model, effort, tier });
  }

  return (
    <>
      <Default
        name="Model"
        value={defaults.model}
        options={models.map(({ id, name }) => ({ value: id, name }))}
        onChange={chooseModel}
      />
      <Default
        name="Effort"
        value={defaults.effort}
        options={efforts(defaults.model).map((id) => ({ value: id, name: effortName(id) }))}
        onChange={(effort) => onChange({ ...defaults, effort })}
      />
      <Default
        name="Speed"
        value={tierId(defaults.tier)}
        options={[...tiers(defaults.model)].map(([value, name]) => ({ value, name }))}
        onChange={(id) =>
          onChange({ ...defaults, tier: id === null || id === "standard" ? id : { named: id } })
        }
      />
      <Default
        name="Access"
        value={defaults.access}
        options={ACCESS.filter(({ value }) => value !== "custom" && accessLevels.includes(value))}
        onChange={(access) => onChange({ ...defaults, access })}
      />
    </>
  );
}

function tierId(tier: Tier | null): string | null {
  return tier === null || tier === "standard" ? tier : tier.named;
}

/** To a picker, null means unknown, so leaving the choice to Codex needs a value of its own. */
const UNSET = "(unset)";

interface DefaultProps<Value> {
  name: string;
  value: Value | null;
  options: Option<Value>[];
  onChange: (value: Value | null) => void;
}

function Default<Value extends string>({
  name,
  value,
  options,
  onChange,
}: DefaultProps<Value>): ReactElement {
  return (
    <Row name={name}>
      <Picker<Value | typeof UNSET>
        label={`Default ${name.toLowerCase()}`}
        value={value ?? UNSET}
        options={[{ value: UNSET, name: "As Codex is configured" }, ...options]}
        onChange={(chosen) => onChange(chosen === UNSET ? null : chosen)}
      />
    </Row>
  );
}
