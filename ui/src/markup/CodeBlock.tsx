import { Fragment, memo, type ReactElement, type ReactNode } from "react";
import { CopyButton } from "../common/CopyButton";
import type { Token } from "../platform";
import { useHighlight } from "./useHighlight";

export function CodeBlock({ language, code }: { language: string; code: string }): ReactElement {
  const highlighted = useHighlight(language, code);
  return (
    <div className="code-block">
      <header data-language={language}>
        <CopyButton text={code} />
      </header>
      <pre>
        <code>
          {highlighted && <Lines lines={highlighted.lines} />}
          {code.slice(highlighted?.code.length)}
        </code>
      </pre>
    </div>
  );
}

const Lines = memo(function Lines({ lines }: { lines: Token[][] }): ReactNode {
  return lines.map((tokens, index) => (
    <Fragment key={index}>
      {index > 0 && "\n"}
      <Tokens tokens={tokens} />
    </Fragment>
  ));
});

export function Tokens({ tokens }: { tokens: Token[] }): ReactNode {
  return tokens.map((token, index) =>
    token.class ? (
      <span key={index} className={`token-${token.class}`}>
        {token.text}
      </span>
    ) : (
      token.text
    ),
  );
}
