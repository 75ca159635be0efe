import { SquareTerminal } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../common/Button";
import { revealHidden } from "../common/format";
import { api, type BackgroundCommand } from "../platform";
import { focusComposer } from "./actions";

interface Props {
  conversation: string;
  commands: BackgroundCommand[];
}

export function BackgroundCard({ conversation, commands }: Props): ReactElement {
  return (
    <section className="dock-card" aria-label="Background commands">
      <header>Running in the background</header>
      <ol>
        {commands.map(({ entryId, line }) => (
          <li key={entryId} className="dock-row">
            <SquareTerminal />
            <code className="ellipsis" title={line.text}>
              {revealHidden(line.text)}
            </code>
            <Button look="quiet" onClick={() => api.stopCommand(conversation, entryId).then(focusComposer)}>
              Stop command
            </Button>
          </li>
        ))}
      </ol>
    </section>
  );
}
