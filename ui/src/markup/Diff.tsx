import { useMemo, type ReactElement } from "react";
import { baseName } from "../common/format";
import type { DiffLine } from "../platform";
import { Tokens } from "./CodeBlock";
import { useHighlight } from "./useHighlight";
import "./diff.css";

const SIGNS = { added: "+", removed: "−", context: "", hunk: "", note: "" };

export function Diff({ path, lines }: { path: string; lines: DiffLine[] }): ReactElement {
  const code = useMemo(() => lines.map((line) => (isCode(line) ? line.text : "")).join("\n"), [lines]);
  const highlighted = useHighlight(baseName(path).split(".").at(-1) ?? "", code);
  const coloured = highlighted?.code === code ? highlighted.lines : [];
  return (
    <div className="diff">
      {lines.map((line, index) => {
        const tokens = isCode(line) && coloured[index];
        return (
          <div key={index} className={line.kind} data-number={line.new ?? line.old}>
            <code data-sign={SIGNS[line.kind]}>{tokens ? <Tokens tokens={tokens} /> : line.text}</code>
          </div>
        );
      })}
    </div>
  );
}

function isCode({ kind }: DiffLine): boolean {
  return kind !== "hunk" && kind !== "note";
}
