import type { ReactElement } from "react";
import type { ContextUsage } from "../platform";

const NEARLY_FULL = 80;

export function ContextMeter({ usage: { used, size } }: { usage: ContextUsage }): ReactElement | null {
  if (!size) return null;
  const percent = Math.min(100, Math.round((100 * used) / size));
  const text = `${used.toLocaleString("en")} of ${size.toLocaleString("en")} tokens of context used`;
  return (
    <span
      className={`context-meter ${percent >= NEARLY_FULL ? "nearly-full" : ""}`}
      role="meter"
      aria-label="Context"
      aria-valuenow={percent}
      aria-valuetext={text}
      title={text}
    >
      <svg viewBox="0 0 16 16" aria-hidden>
        <circle cx={8} cy={8} r={6} />
        <circle cx={8} cy={8} r={6} pathLength={100} strokeDasharray={`${percent} 100`} />
      </svg>
      <span>{percent}%</span>
    </span>
  );
}
