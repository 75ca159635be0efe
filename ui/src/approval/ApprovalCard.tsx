import { ShieldQuestionMark } from "lucide-react";
import { use, useEffect, useState, type ReactElement, type ReactNode } from "react";
import { Button } from "../common/Button";
import { revealHidden } from "../common/format";
import { focusComposer } from "../conversation/actions";
import { api, type Approval, type Choice, type Grant } from "../platform";
import { ScopeContext } from "../transcript/context";
import { offers, type Offer } from "./choices";
import { spellOut } from "./spell";
import { Subject } from "./Subject";
import "./approval.css";

/** A click that was meant for what stood here before must not answer it. */
const ARMING_MS = 400;

const QUESTIONS = {
  command: "Run this command?",
  input: "Type this into a running command?",
  edit: "Make these changes?",
  tool: "Call this tool?",
  access: "Give the agent more access?",
};
const FILE_ACCESS: Record<string, string> = { read: "Read", write: "Write to", deny: "Stay out of" };

export function ApprovalCard({ approval, waiting }: { approval: Approval; waiting: number }): ReactElement {
  const { conversation } = use(ScopeContext);
  const { id, subject, reason, folder, grants } = approval;
  const [isArmed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);

  async function answer(choice: Choice): Promise<void> {
    setArmed(false);
    focusComposer();
    await api.resolveApproval(conversation, id, choice);
  }

  const all = offers(approval.choices);
  const isPlain = ({ label }: Offer): boolean => label === "Approve" || label === "Deny";
  const button = ({ choice, label }: Offer): ReactElement => (
    <Button
      key={label}
      look={choice.kind === "approve" ? "primary" : label === "Deny" ? "secondary" : "quiet"}
      disabled={!isArmed}
      onClick={() => answer(choice)}
    >
      {label}
    </Button>
  );
  const lines = "line" in subject ? subject.line.split("\n").length : 0;

  return (
    <div className="approval" role="group" aria-label="Approval">
      <header>
        <ShieldQuestionMark />
        <h2>{QUESTIONS[subject.kind]}</h2>
        {lines > 1 && <span className="muted">{lines} lines</span>}
        {waiting > 1 && <span className="muted">1 of {waiting}</span>}
      </header>
      {subject.kind !== "access" && <Subject approval={approval} />}
      <dl>
        {reason && <Fact name="Why">{spellOut(reason)}</Fact>}
        {folder && <Fact name="Where">{revealHidden(folder)}</Fact>}
        {grants.length > 0 && <Fact name="Grants">{grants.map(describeGrant).join("\n")}</Fact>}
      </dl>
      <div className="actions">
        {all.filter(isPlain).map(button)}
        <span className="approval-gap" />
        {all.filter((offer) => !isPlain(offer)).map(button)}
      </div>
      <div className="approval-hints">
        {[...all.filter(isPlain), ...all.filter((offer) => !isPlain(offer))].map(
          ({ label, hint }) => hint && <p key={label}>{hint}</p>,
        )}
      </div>
    </div>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }): ReactElement {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function describeGrant(grant: Grant): string {
  if (grant.kind === "network")
    return revealHidden(grant.host ? `Connect to ${grant.host}` : "Use the network");
  return revealHidden(`${FILE_ACCESS[grant.access] ?? grant.access} ${grant.path}`);
}
