import mermaid from "mermaid";
import type { Theme } from "./theme";

export interface Job {
  source: string;
  theme: Theme;
}

export interface Picture {
  url: string;
  width: number;
  height: number;
}

export async function render({ source, theme }: Job): Promise<Picture> {
  mermaid.initialize({
    securityLevel: "stricter",
    limits: { maxNodes: 300, maxEdges: 500, maxOutputLength: 1_000_000 },
    theme: "base",
    themeVariables: theme,
    // A picture cannot use the page's fonts.
    fontFamily: "system-ui, sans-serif",
    // Older webviews lack the colour functions that the variables are written with.
    output: { cssVariables: false },
    flowchart: { minNodeWidth: 60, nodeSpacing: 32, rankSpacing: 40 },
    gantt: { useWidth: 720 },
    sequence: { mirrorActors: false, height: 40 },
  });
  // Whatever the diagram's directives and front matter try to set is put out of their reach.
  const secure = Object.keys((await mermaid.parse(source)).config);
  const { svg, width, height } = await mermaid.render("diagram", source, { config: { secure } });
  return { url: `data:image/svg+xml,${encodeURIComponent(svg)}`, width, height };
}
