import { MessageCircleQuestion } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../common/Button";
import { useAttempt } from "../common/useAttempt";
import { useKept } from "../composer/useKept";
import { focusComposer } from "../conversation/actions";
import { Link } from "../markup/Link";
import { api, type Question } from "../platform";
import { answersOf, initialEntries } from "./answers";
import { FieldInput } from "./FieldInput";
import "./question.css";

interface Props {
  conversation: string;
  question: Question;
  /** How many are open, with this one. */
  waiting: number;
}

/** It takes no focus, since the user may be typing. */
export function QuestionCard({ conversation, question, waiting }: Props): ReactElement {
  const { id, server, message, link, fields, blocking } = question;
  const [entries, setEntries, forget] = useKept(`question ${id}`, initialEntries(fields));
  const { attempt, isBusy, problem } = useAttempt();

  function answer(answers: ReturnType<typeof answersOf> | null): void {
    if (isBusy) return;
    void attempt(async () => {
      await api.answerQuestion(conversation, id, answers);
      forget();
      focusComposer();
    });
  }

  return (
    <form
      className="question"
      aria-label="Question"
      onSubmit={(event) => {
        event.preventDefault();
        answer(answersOf(fields, entries));
      }}
    >
      <header aria-live="polite">
        <MessageCircleQuestion />
        <h2 className="ellipsis">{server === null ? "Codex asks" : `The MCP server ${server} asks`}</h2>
        {waiting > 1 && <span className="muted">1 of {waiting}</span>}
      </header>
      <div className="fields">
        {message && <p dir="auto">{message}</p>}
        {link && (
          <p>
            <Link url={link}>{link}</Link>
          </p>
        )}
        {fields.map((field) => (
          <FieldInput
            key={field.id}
            field={field}
            value={entries[field.id]}
            onChange={(value) => setEntries({ ...entries, [field.id]: value })}
          />
        ))}
      </div>
      {problem && <p role="alert">{problem.message}</p>}
      <div className="actions">
        <button className="button primary" aria-disabled={isBusy}>
          {fields.length > 0 ? "Answer" : "Accept"}
        </button>
        <Button onClick={() => answer(null)}>{server === null ? "Skip" : "Decline"}</Button>
        {!blocking && <span className="muted">Codex is not waiting for this.</span>}
      </div>
    </form>
  );
}
