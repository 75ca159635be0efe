import type { ReactElement } from "react";
import { ApprovalCard } from "../approval/ApprovalCard";
import { Button } from "../common/Button";
import { Notice } from "../common/Notice";
import { Queue } from "../composer/Queue";
import { api, type ConversationState } from "../platform";
import { ignore } from "../state/alerts";

interface Props {
  conversation: string;
  state: ConversationState;
  obstacle: ReactElement | null;
}

/** What waits for the user, above the composer. */
export function Pending({ conversation, state, obstacle }: Props): ReactElement {
  const { approvals, history, queue, queuePaused } = state;
  const [approval] = approvals;
  return (
    <>
      {obstacle}
      {!obstacle && history.problem && (
        <Notice tone="alert" title="The conversation could not be read." text={history.problem.message}>
          <Button onClick={() => api.reload(conversation).catch(ignore)}>Try again</Button>
        </Notice>
      )}
      {approval && <ApprovalCard key={approval.id} approval={approval} waiting={approvals.length} />}
      {queue.length > 0 && <Queue conversation={conversation} prompts={queue} isPaused={queuePaused} />}
    </>
  );
}
