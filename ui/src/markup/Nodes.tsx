// Draws the trees that Rust parsed. Text only ever becomes a text node, so it cannot become markup.

import { Image } from "lucide-react";
import { createElement, memo, type CSSProperties, type ReactElement, type ReactNode } from "react";
import type { Color, Element, Node, Style } from "../platform";
import { CodeBlock } from "./CodeBlock";
import { Diagram } from "./diagram/Diagram";
import { FileLink, isPath, namesFile } from "./FileLink";
import { Link } from "./Link";
import { Formula } from "./math/Formula";
import "./markup.css";

const PLAIN_TAGS = {
  item: "li",
  tableHead: "tr",
  tableRow: "tr",
  emphasis: "em",
  strong: "strong",
  strike: "del",
  quote: "blockquote",
} as const;

export function Nodes({ nodes }: { nodes: Node[] }): ReactNode {
  return nodes.map((node, index) =>
    typeof node === "string" ? node : <Tagged key={index} element={node} />,
  );
}

const Tagged = memo(function Tagged({ element: { tag, children } }: { element: Element }): ReactElement {
  const content = <Nodes nodes={children} />;
  switch (tag.kind) {
    case "paragraph":
      return <p dir="auto">{content}</p>;
    case "heading":
      return createElement(`h${tag.level}`, { dir: "auto" }, content);
    case "codeBlock":
      return <CodeBlock language={tag.language} code={textOf(children)} />;
    case "diagram":
      return <Diagram source={textOf(children)} />;
    case "math":
      return <Formula tex={textOf(children)} display={tag.display} />;
    case "list":
      return tag.start === null ? (
        <ul dir={directionOf(children)}>{content}</ul>
      ) : (
        <ol dir={directionOf(children)} start={tag.start}>
          {content}
        </ol>
      );
    case "checkbox":
      return <input type="checkbox" aria-label="Done" checked={tag.checked} disabled />;
    case "table":
      return (
        <div className="table">
          <table>
            <tbody>{content}</tbody>
          </table>
        </div>
      );
    case "cell":
      return <td style={{ textAlign: tag.align ?? undefined }}>{content}</td>;
    case "rule":
      return <hr />;
    case "break":
      return <br />;
    case "link":
      // Code that names a file would put a second link within this one.
      return <Link url={tag.url}>{namesFile(textOf(children)) ? textOf(children) : content}</Link>;
    case "image":
      return (
        <Link url={tag.url}>
          <Image /> {children.length > 0 ? content : tag.url}
        </Link>
      );
    case "reference": {
      const label = textOf(children) || tag.target;
      if (isPath(tag.target)) return <FileLink target={tag.target}>{label}</FileLink>;
      return (
        <span className="reference" title={tag.target}>
          {label}
        </span>
      );
    }
    case "code": {
      const text = textOf(children);
      return <code>{namesFile(text) ? <FileLink target={text}>{text}</FileLink> : text}</code>;
    }
    case "styled":
      return <span style={terminalStyle(tag.style)}>{content}</span>;
    default:
      return createElement(PLAIN_TAGS[tag.kind], null, content);
  }
});

function textOf(nodes: Node[]): string {
  return nodes.map((node) => (typeof node === "string" ? node : textOf(node.children))).join("");
}

/** `dir="auto"` would not look into the paragraphs, which have a direction of their own. */
function directionOf([first]: Node[]): "rtl" | undefined {
  if (typeof first === "object") return directionOf(first.children);
  return first && /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(first) ? "rtl" : undefined;
}

function terminalStyle(style: Style): CSSProperties {
  const background = cssColor(style.background);
  return {
    color: cssColor(style.foreground) ?? (style.dim ? "var(--muted)" : undefined),
    // At full strength, a background would drown text in the theme's colours.
    backgroundColor: background && `color-mix(in srgb, ${background} 22%, transparent)`,
    fontWeight: style.bold ? 650 : undefined,
    fontStyle: style.italic ? "italic" : undefined,
    textDecoration: style.underline ? "underline" : undefined,
  };
}

function cssColor(color: Color | null): string | undefined {
  if (typeof color !== "number") return color ?? undefined;
  // Bright black is what programs use for grey.
  return color === 8 ? "var(--muted)" : `var(--ansi-${color % 8})`;
}
