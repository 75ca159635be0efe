// Imported on first use, with KaTeX's style sheet and fonts.

import katex from "katex";
import "katex/dist/katex.min.css";

const MAX_LENGTH = 5000;
const MAX_EXPANSIONS = 1000;
const MAX_SIZE_EM = 20;
/** KaTeX counts expansions but not their size, so one long macro used often could freeze the page. */
const DEFINITION = /\\([egx]?def|(future)?let|(new|renew|provide)command)(?![a-zA-Z])/;

/** The formula, unless it is invalid or too large. KaTeX builds it node by node, with no HTML string. */
export function typeset(tex: string, display: boolean): HTMLElement | undefined {
  if (tex.length > MAX_LENGTH || DEFINITION.test(tex)) return undefined;
  const element = document.createElement("span");
  try {
    katex.render(tex, element, {
      displayMode: display,
      trust: false,
      strict: "ignore",
      maxExpand: MAX_EXPANSIONS,
      maxSize: MAX_SIZE_EM,
    });
    // KaTeX sizes a few shapes, such as a vector's arrow, with an attribute that the page's policy blocks.
    for (const shape of element.querySelectorAll<SVGElement>("svg[style]")) {
      shape.style.width = shape.getAttribute("width") ?? "";
    }
    return element;
  } catch {
    return undefined;
  }
}
