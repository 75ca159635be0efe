import { Circle, CircleAlert, CircleDotDashed, Hand, type LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import type { Summary } from "../platform";

/** The most pressing first. */
const MARKS: [name: string, label: string, LucideIcon, applies: (summary: Summary) => boolean][] = [
  ["waiting", "Waiting for you", Hand, ({ mark }) => mark === "waiting"],
  ["failed", "Failed", CircleAlert, ({ mark }) => mark === "failed"],
  ["running", "Running", CircleDotDashed, ({ mark }) => mark === "running"],
  ["unread", "Unread", Circle, ({ unread }) => unread],
];

/** What the most pressing of some conversations is doing. */
export function SummaryMark({ summaries }: { summaries: Summary[] }): ReactElement {
  const mark = MARKS.find(([, , , applies]) => summaries.some(applies));
  if (!mark) return <span className="mark" />;
  const [name, label, Icon] = mark;
  return (
    <span className={`mark ${name}`} role="img" aria-label={label} title={label}>
      <Icon />
    </span>
  );
}
