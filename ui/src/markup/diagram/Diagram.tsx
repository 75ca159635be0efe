import { Code, Workflow } from "lucide-react";
import { useEffect, useMemo, type ReactElement } from "react";
import { Button } from "../../common/Button";
import { CopyButton } from "../../common/CopyButton";
import { isDark } from "../../settings/theme";
import { ignore } from "../../state/alerts";
import { useStore } from "../../state/store";
import { CodeBlock } from "../CodeBlock";
import { drawingOf } from "./drawings";
import "./diagram.css";

/** A wide diagram shrinks this far to fit, and then scrolls, so that its labels stay legible. */
const MIN_SCALE = 0.7;

/** An SVG in an `img` runs no script, follows no link and fetches nothing. */
export function Diagram({ source }: { source: string }): ReactElement {
  const drawing = useMemo(() => drawingOf(source), [source]);
  const picture = useStore(drawing.picture);
  const showsSource = useStore(drawing.showsSource);
  const dark = useStore(isDark);
  useEffect(() => void drawing.update(dark).catch(ignore), [drawing, dark]);

  if (!picture) return <CodeBlock language="mermaid" code={source} />;
  const { url, width, height } = picture;
  return (
    <div className="code-block diagram">
      <header data-language="mermaid">
        <Button
          look="quiet"
          icon={showsSource ? Workflow : Code}
          label={showsSource ? "Show diagram" : "Show source"}
          onClick={() => drawing.showsSource.set(!showsSource)}
        />
        <CopyButton text={source} />
      </header>
      {showsSource ? (
        <pre>
          <code>{source}</code>
        </pre>
      ) : (
        <figure>
          <img
            src={url}
            alt={`Diagram: ${source}`}
            decoding="sync"
            draggable={false}
            style={{ width, minWidth: width * MIN_SCALE, aspectRatio: `${width} / ${height}` }}
          />
        </figure>
      )}
    </div>
  );
}
