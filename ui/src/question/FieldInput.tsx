import { useId, useState, type ReactElement } from "react";
import type { Answer, Field, FieldOption } from "../platform";

interface Props {
  field: Field;
  value: Answer | undefined;
  onChange: (value: Answer) => void;
}

export function FieldInput({ field, value, onChange }: Props): ReactElement {
  const { label, description, required, kind } = field;
  if (kind.kind === "toggle") {
    return (
      <label className="choice">
        <input type="checkbox" checked={value === true} onChange={({ target }) => onChange(target.checked)} />
        {label}
        {description && <small>{description}</small>}
      </label>
    );
  }
  if (kind.kind === "one" || kind.kind === "many")
    return <Choices field={field} options={kind.options} value={value} onChange={onChange} />;
  const rules =
    kind.kind === "number"
      ? {
          type: "number",
          step: kind.integer ? 1 : "any",
          min: kind.min ?? undefined,
          max: kind.max ?? undefined,
        }
      : { type: kind.secret ? "password" : "text" };
  return (
    <label>
      {label}
      {description && <small>{description}</small>}
      <input
        className="input"
        autoComplete="off"
        required={required}
        {...rules}
        value={String(value ?? "")}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}

function Choices({ field, options, value, onChange }: Props & { options: FieldOption[] }): ReactElement {
  const { label, description, kind } = field;
  const name = useId();
  const isMany = kind.kind === "many";
  const chosen = Array.isArray(value) ? value : [String(value ?? "")];
  const [own, setOwn] = useState(options.some((option) => option.value === value) ? "" : String(value ?? ""));

  function choose(option: string, isOn: boolean): void {
    const others = chosen.filter((other) => other !== option && other !== "");
    onChange(isMany ? others.concat(isOn ? [option] : []) : option);
  }

  return (
    <fieldset>
      <legend dir="auto">{label}</legend>
      {description && <small>{description}</small>}
      {options.map((option) => (
        <label key={option.value} className="choice">
          <input
            type={isMany ? "checkbox" : "radio"}
            name={name}
            checked={chosen.includes(option.value)}
            onChange={({ target }) => choose(option.value, target.checked)}
          />
          {option.label}
          {option.description && <small>{option.description}</small>}
        </label>
      ))}
      {kind.kind === "one" && kind.other && (
        <input
          className="input"
          aria-label="Another answer"
          placeholder="Or write your own answer"
          value={own}
          onChange={({ target }) => {
            setOwn(target.value);
            onChange(target.value);
          }}
        />
      )}
    </fieldset>
  );
}
