import { Switch } from "@base-ui/react/switch";
import type { ReactElement, ReactNode } from "react";

interface RowProps {
  name: string;
  description?: ReactNode;
  /** The control. */
  children: ReactNode;
}

export function Row({ name, description, children }: RowProps): ReactElement {
  return (
    <div className="setting">
      <div>
        <strong>{name}</strong>
        {description && <p>{description}</p>}
      </div>
      {children}
    </div>
  );
}

interface SwitchProps extends Omit<RowProps, "children"> {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function SwitchRow({ isOn, onChange, ...row }: SwitchProps): ReactElement {
  return (
    <Row {...row}>
      <Switch.Root
        className="switch"
        aria-label={row.name}
        checked={isOn}
        onCheckedChange={(on) => onChange(on)}
      >
        <Switch.Thumb />
      </Switch.Root>
    </Row>
  );
}
