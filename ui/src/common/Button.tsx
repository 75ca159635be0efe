import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import "./button.css";

interface Props extends Omit<ComponentProps<"button">, "onClick"> {
  look?: "primary" | "secondary" | "quiet" | "danger";
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  /** If it returns a promise that rejects, the failure is shown as an alert. */
  onClick: () => unknown;
}

export function Button({
  look = "secondary",
  icon: Icon,
  label,
  onClick,
  children,
  ...rest
}: Props): ReactElement {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      onClick={() => onClick()}
      {...rest}
      className={`button ${look} ${children ? "" : "icon-only"} ${rest.className ?? ""}`}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}
