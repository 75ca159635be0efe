import { Paperclip, Sparkles } from "lucide-react";
import { use, type ReactElement } from "react";
import { Button } from "../common/Button";
import { baseName } from "../common/format";
import { Notice } from "../common/Notice";
import { draftFor } from "../composer/drafts";
import { beginConversation } from "../conversation/actions";
import { FileLink } from "../markup/FileLink";
import { api, type Block, type Content } from "../platform";
import { useSelected } from "../state/store";
import type { TranscriptMirror } from "../state/topics";
import { ScopeContext, useExpansion } from "./context";
import { MessageActions } from "./MessageActions";
import { Pictures } from "./Pictures";

interface Props {
  mirror: TranscriptMirror;
  block: Block;
  content: Content & { kind: "prompt" };
}

export function PromptBubble({ mirror, block, content }: Props): ReactElement {
  const { text, images, attachments, delivery } = content;
  const expansion = useExpansion(block, text.cut);
  return (
    <div className="prompt">
      <div className="prompt-line">
        <MessageActions mirror={mirror} block={block} />
        <article data-author="user" aria-busy={delivery.state === "sending"}>
          {images.length > 0 && <Pictures entry={block.entryId} images={images} />}
          <p dir="auto">{promptText(expansion.block)}</p>
          {attachments.map((attachment, index) => (
            <p key={index} className="attached">
              {attachment.kind === "skill" ? <Sparkles /> : <Paperclip />}
              {"path" in attachment && (
                <FileLink target={attachment.path}>
                  {attachment.kind === "skill" ? attachment.name : baseName(attachment.path)}
                </FileLink>
              )}
            </p>
          ))}
        </article>
      </div>
      {text.cut && (
        <Button look="quiet" aria-expanded={expansion.isExpanded} onClick={expansion.toggle}>
          {expansion.isExpanded ? "Show less" : "Show the whole message"}
        </Button>
      )}
      {expansion.error && <p className="muted">The rest could not be read. {expansion.error}</p>}
      {delivery.state === "unconfirmed" && (
        <Unconfirmed mirror={mirror} entry={block.entryId} {...delivery} />
      )}
    </div>
  );
}

function Unconfirmed(props: {
  mirror: TranscriptMirror;
  entry: string;
  promptId: string;
  reason: string;
}): ReactElement {
  const { conversation, folder } = use(ScopeContext);
  // Codex has no record of a conversation whose first prompt it lost, so that one cannot go on.
  const isOrphan = useSelected(props.mirror, ({ head }) => head?.history.problem?.code === "refused");
  const newIn = isOrphan ? folder : undefined;
  const discard = (): Promise<null> => api.discardPrompt(conversation, props.promptId);
  async function edit(): Promise<void> {
    await draftFor(newIn ?? conversation).restore(await api.readMessage(conversation, props.entry));
    await discard();
    if (newIn) await api.setCurrentProject(newIn).then(beginConversation);
  }
  return (
    <Notice tone="alert" title="Codex did not confirm this message." text={props.reason}>
      <Button onClick={edit}>Move to {newIn ? "a new conversation" : "the composer"}</Button>
      <Button onClick={discard}>Discard</Button>
    </Notice>
  );
}

function promptText({ content }: Block): string {
  return content.kind === "prompt" ? content.text.text : "";
}
