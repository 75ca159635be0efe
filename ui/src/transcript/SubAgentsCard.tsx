import { Bot } from "lucide-react";
import type { ReactElement } from "react";
import { enterConversation } from "../conversation/actions";
import type { SubAgents } from "../platform";
import { addressOf } from "../state/route";
import { useSelected } from "../state/store";
import { conversations } from "../state/topics";
import { ProgressLabel, StepCard } from "./Step";

const TITLES: Record<string, string> = {
  spawnAgent: "Start a sub-agent",
  started: "A sub-agent started",
  sendInput: "Write to a sub-agent",
  sendMessage: "Write to a sub-agent",
  followupTask: "Write to a sub-agent",
  wait: "Wait for sub-agents",
  closeAgent: "Close a sub-agent",
  interruptAgent: "Stop a sub-agent",
  interrupted: "A sub-agent was stopped",
  completed: "A sub-agent finished",
};

export function SubAgentsCard({ agents }: { agents: SubAgents }): ReactElement {
  const { action, conversations, prompt, progress } = agents;
  return (
    <StepCard
      icon={Bot}
      title={TITLES[action] ?? `Sub-agents: ${action}`}
      outcome={<ProgressLabel progress={progress} />}
    >
      {(prompt.text || conversations.length > 0) && (
        <div className="step-body sub-agents">
          {prompt.text && <p className="muted">{prompt.text + (prompt.cut ? "…" : "")}</p>}
          {conversations.map((id) => (
            <SubAgentLink key={id} id={id} />
          ))}
        </div>
      )}
    </StepCard>
  );
}

function SubAgentLink({ id }: { id: string }): ReactElement {
  const title = useSelected(conversations, (list) => list.get(id)?.title);
  return (
    <a
      className="link ellipsis"
      href={addressOf(id)}
      onClick={(event) => {
        event.preventDefault();
        enterConversation(id);
      }}
    >
      {title || "Open its conversation"}
    </a>
  );
}
