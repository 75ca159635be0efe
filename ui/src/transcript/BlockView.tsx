import { Box, FoldVertical, Globe, ScanSearch, Scissors } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Nodes } from "../markup/Nodes";
import { useSelected } from "../state/store";
import type { TranscriptMirror } from "../state/topics";
import { ChecklistCard } from "./ChecklistCard";
import { CommandCard } from "./CommandCard";
import { EditCard } from "./EditCard";
import { PictureCard } from "./Pictures";
import { PromptBubble } from "./PromptBubble";
import { Reasoning } from "./Reasoning";
import { ProgressLabel, StepLine } from "./Step";
import { SubAgentsCard } from "./SubAgentsCard";
import { ToolCard } from "./ToolCard";
import { TurnEnd } from "./TurnEnd";

export const BlockView = memo(function BlockView(props: { mirror: TranscriptMirror; id: string }): ReactNode {
  const { mirror, id } = props;
  const block = useSelected(mirror, () => mirror.get(id));
  const isWaiting = useSelected(
    mirror,
    ({ head }) => !!head?.approvals.some(({ entryId }) => entryId === block?.entryId),
  );
  if (!block) return null;
  const { content } = block;
  switch (content.kind) {
    case "prompt":
      return <PromptBubble mirror={mirror} block={block} content={content} />;
    case "reply":
    case "plan":
      return (
        <article data-author="agent" className={`prose ${content.kind}`}>
          {content.kind === "plan" && block.id === block.entryId && <h2 className="muted">Plan</h2>}
          <Nodes nodes={block.nodes} />
        </article>
      );
    case "unfinished":
      return (
        <StepLine icon={Scissors}>
          Unfinished. Tiller kept this text, but the agent does not remember it.
        </StepLine>
      );
    case "reasoning":
      return <Reasoning block={block} progress={content.progress} />;
    case "command":
      return <CommandCard block={block} content={content} isWaiting={isWaiting} />;
    case "edit":
      return (
        <EditCard block={block} file={content.file} progress={isWaiting ? "waiting" : content.progress} />
      );
    case "tool":
      return <ToolCard block={block} call={content.call} />;
    case "webSearch":
      return (
        <StepLine icon={Globe}>
          Web search <span className="step-subject">{content.query}</span>
        </StepLine>
      );
    case "picture":
      return <PictureCard entry={block.entryId} picture={content.picture} />;
    case "checklist":
      return <ChecklistCard checklist={content.checklist} />;
    case "compaction":
      return (
        <StepLine icon={FoldVertical}>
          {content.progress === "done" ? "Compacted" : "Compacting"} the conversation to make room{" "}
          <ProgressLabel progress={content.progress} />
        </StepLine>
      );
    case "review":
      return (
        <StepLine icon={ScanSearch}>
          Review <span className="step-subject">{content.subject}</span>
        </StepLine>
      );
    case "subAgents":
      return <SubAgentsCard agents={content.agents} />;
    case "other":
      return (
        <StepLine icon={Box}>
          A step that Tiller cannot show: <span className="step-subject">{content.name}</span>
        </StepLine>
      );
    case "turn":
      return <TurnEnd mirror={mirror} block={block} turn={content.turn} />;
  }
});
