import type { ReactElement } from "react";
import { ApprovalCard } from "../approval/ApprovalCard";
import { Button } from "../common/Button";
import { Notice } from "../common/Notice";
import { Queue } from "../composer/Queue";
import { api, type ConversationState } from "../platform";
import { QuestionCard } from "../question/QuestionCard";
import { ignore } from "../state/alerts";
import type { TranscriptMirror } from "../state/topics";
import { BackgroundCard } from "./BackgroundCard";
import { GoalCard } from "./GoalCard";
import { NextStep } from "./NextStep";
import "./cards.css";

interface Props {
  conversation: string;
  mirror: TranscriptMirror;
  state: ConversationState;
  obstacle: ReactElement | null;
}

/** What waits for the user, above the composer. */
export function Pending({ conversation, mirror, state, obstacle }: Props): ReactElement {
  const { approvals, background, goal, history, questions, queue, queuePaused } = state;
  const [approval] = approvals;
  const question = questions.find(({ blocking }) => blocking) ?? questions[0];
  return (
    <>
      {obstacle}
      {!obstacle && history.problem && (
        <Notice tone="alert" title="The conversation could not be read." text={history.problem.message}>
          <Button onClick={() => api.reload(conversation).catch(ignore)}>Try again</Button>
        </Notice>
      )}
      {approval && <ApprovalCard key={approval.id} approval={approval} waiting={approvals.length} />}
      {question && (
        <QuestionCard
          key={question.id}
          conversation={conversation}
          question={question}
          waiting={questions.length}
        />
      )}
      {!obstacle && <NextStep conversation={conversation} mirror={mirror} />}
      <div className="dock-cards">
        {goal && <GoalCard conversation={conversation} goal={goal} />}
        {background.length > 0 && <BackgroundCard conversation={conversation} commands={background} />}
        {queue.length > 0 && (
          <Queue key={conversation} conversation={conversation} prompts={queue} isPaused={queuePaused} />
        )}
      </div>
    </>
  );
}
