// The two shapes of what the agent does between its messages.

import { ChevronDown, ChevronUp, SquareArrowOutUpRight, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Button } from "../common/Button";
import type { Progress } from "../platform";
import type { Expansion } from "./context";
import "./step.css";

/** Codex calls a step running while it waits to be approved. */
export type Stage = Progress | "waiting";

const LABELS = {
  waiting: "Needs approval",
  running: "Running",
  done: "",
  failed: "Failed",
  declined: "Denied",
  unfinished: "Unfinished",
};

export function StepLine({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactElement {
  return (
    <div className="step-line">
      <Icon />
      <div>{children}</div>
    </div>
  );
}

interface CardProps {
  icon: LucideIcon;
  title: ReactNode;
  outcome: ReactNode;
  /** Absent if there is no more to see. */
  expansion?: Expansion;
  onOpenFile?: () => unknown;
  children?: ReactNode;
}

export function StepCard(props: CardProps): ReactElement {
  const { icon: Icon, title, outcome, expansion, onOpenFile, children } = props;
  const heading = (
    <>
      <Icon />
      <span className="step-title">{title}</span>
      <span className="step-outcome">{outcome}</span>
    </>
  );
  return (
    <section className={`step-card ${expansion?.isExpanded ? "expanded" : ""}`}>
      <header>
        {expansion ? (
          <button
            type="button"
            className="step-heading"
            aria-expanded={expansion.isExpanded}
            onClick={expansion.toggle}
          >
            {heading}
            {expansion.isExpanded ? <ChevronUp /> : <ChevronDown />}
          </button>
        ) : (
          <div className="step-heading">{heading}</div>
        )}
        {onOpenFile && (
          <Button look="quiet" icon={SquareArrowOutUpRight} label="Open in the editor" onClick={onOpenFile} />
        )}
      </header>
      {children}
      {expansion?.error && <p className="step-note">The rest could not be read. {expansion.error}</p>}
    </section>
  );
}

export function ProgressLabel({ progress }: { progress: Stage }): ReactNode {
  return progress !== "done" && <span className={`progress ${progress}`}>{LABELS[progress]}</span>;
}
