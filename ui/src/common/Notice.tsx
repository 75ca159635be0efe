import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import "./notice.css";

interface Props {
  /** `alert` is for what needs attention now, and is read out. */
  tone: "alert" | "error" | "warning" | "plain";
  icon?: LucideIcon;
  title: string;
  text?: ReactNode;
  /** Evidence, in Codex's or the system's own words. */
  details?: string | null;
  /** The buttons. */
  children?: ReactNode;
}

export function Notice({
  tone,
  icon: Icon = CircleAlert,
  title,
  text,
  details,
  children,
}: Props): ReactElement {
  return (
    <div className={`notice ${tone}`} role={tone === "alert" ? "alert" : undefined}>
      <Icon />
      <div className="notice-body">
        <strong>{title}</strong>
        {text && <p>{text}</p>}
        {details && <pre>{details}</pre>}
        {children && <div className="actions">{children}</div>}
      </div>
    </div>
  );
}
