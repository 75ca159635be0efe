import { useMemo, useState, type ReactElement } from "react";
import { baseName, revealHidden } from "../common/format";
import type { DiffLine } from "../platform";
import { Tokens } from "./CodeBlock";
import { useHighlight } from "./useHighlight";
import "./diff.css";

const SIGNS = { added: "+", removed: "−", context: "", hunk: "", note: "" };
/** As many as can be drawn without a stall. */
const CHUNK_LINES = 400;

export function Diff({ path, lines }: { path: string; lines: DiffLine[] }): ReactElement {
  const [chunks, setChunks] = useState(1);
  const left = lines.length - chunks * CHUNK_LINES;
  const language = baseName(path).split(".").at(-1) ?? "";
  return (
    <>
      {Array.from({ length: chunks }, (_, index) => (
        <Chunk key={index} language={language} all={lines} start={index * CHUNK_LINES} />
      ))}
      {left > 0 && (
        <button
          type="button"
          className="step-note"
          aria-expanded={false}
          onClick={() => setChunks(chunks + 1)}
        >
          Show more ({left.toLocaleString()} {left === 1 ? "line" : "lines"} left)
        </button>
      )}
    </>
  );
}

function Chunk({ language, all, start }: { language: string; all: DiffLine[]; start: number }): ReactElement {
  const { lines, code } = useMemo(() => {
    const lines = all
      .slice(start, start + CHUNK_LINES)
      .map((line) => ({ ...line, text: revealHidden(line.text) }));
    return { lines, code: lines.map((line) => (isCode(line) ? line.text : "")).join("\n") };
  }, [all, start]);
  const highlighted = useHighlight(language, code);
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
