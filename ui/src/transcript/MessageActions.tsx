import { GitFork, Pencil, RotateCw, Trash2, type LucideIcon } from "lucide-react";
import { use, type ReactElement } from "react";
import { Button } from "../common/Button";
import { CopyButton } from "../common/CopyButton";
import { enterConversation } from "../conversation/actions";
import { api, type Block } from "../platform";
import { useSelected } from "../state/store";
import type { TranscriptMirror } from "../state/topics";
import { ScopeContext } from "./context";
import { blocksOf, proposedChange, type TurnChange } from "./turns";

/** What can be done with a prompt, or with the turn that a block ends. */
export function MessageActions({ mirror, block }: { mirror: TranscriptMirror; block: Block }): ReactElement {
  const { conversation } = use(ScopeContext);
  const isIdle = useSelected(mirror, ({ head }) => head?.activity === "idle");
  const turn = block.turnId;
  const blocks = blocksOf(mirror, turn);
  const isPrompt = block.content.kind === "prompt";
  const copied = isPrompt
    ? block
    : blocks.findLast(({ content }) => content.kind === "reply" || content.kind === "plan");
  const proposal = (action: TurnChange["action"], icon: LucideIcon, label: string): ReactElement => (
    <Button
      look="quiet"
      icon={icon}
      label={label}
      disabled={!isIdle}
      onClick={() => turn && proposedChange.set({ action, conversation, turn })}
    />
  );

  async function fork(): Promise<void> {
    enterConversation(await api.forkConversation(conversation, turn));
  }

  return (
    <div className="message-actions">
      {copied && (
        <CopyButton
          label={isPrompt ? "Copy the message" : "Copy the reply"}
          text={async () => (await api.readMessage(conversation, copied.entryId)).text}
        />
      )}
      {/* A steer cannot be edited apart from its turn. */}
      {isPrompt && turn && blocks[0]?.id === block.id && proposal("edit", Pencil, "Edit the message")}
      {!isPrompt && (
        <>
          {blocks[0]?.content.kind === "prompt" && proposal("retry", RotateCw, "Retry the turn")}
          <Button look="quiet" icon={GitFork} label="Fork from here" onClick={fork} />
          {proposal("delete", Trash2, "Delete the turn")}
        </>
      )}
    </div>
  );
}
