// A picture cannot see the page's style sheet, so it is handed the colours.

/** Mermaid's theme variables. */
export type Theme = Record<string, string | boolean | Record<string, string>>;

const SERIES = [
  "accent",
  "code-function",
  "code-number",
  "code-keyword",
  "success",
  "danger",
  "code-type",
  "muted",
];

export function currentTheme(isDark: boolean): Theme {
  const style = getComputedStyle(document.documentElement);
  const token = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  const series = SERIES.map(token);
  const numbered = (name: string, first: number, colors: string[]): Theme =>
    Object.fromEntries(colors.map((color, index) => [`${name}${first + index}`, color]));
  const onSeries = series.map(() => token("on-accent"));
  return {
    darkMode: isDark,
    fontSize: token("text-ui"),
    background: token("sunken"),
    textColor: token("text"),
    lineColor: token("muted"),
    primaryColor: token("raised"),
    primaryTextColor: token("text"),
    primaryBorderColor: token("accent"),
    secondaryColor: token("bubble"),
    secondaryBorderColor: token("line-strong"),
    tertiaryColor: token("bubble"),
    tertiaryBorderColor: token("line-strong"),
    edgeLabelBackground: token("sunken"),
    actorLineColor: token("line-strong"),
    noteBkgColor: token("warning-wash"),
    noteBorderColor: token("warning-line"),
    noteTextColor: token("text"),
    rowOdd: token("raised"),
    rowEven: token("bubble"),
    pieOpacity: "1",
    pieTitleTextSize: token("text-prose"),
    pieSectionTextSize: token("text-ui"),
    pieLegendTextSize: token("text-ui"),
    pieStrokeColor: token("sunken"),
    pieOuterStrokeColor: token("sunken"),
    pieSectionTextColor: token("on-accent"),
    xyChart: { plotColorPalette: series.join(",") },
    ...numbered("pie", 1, series),
    ...numbered("git", 0, series),
    ...numbered("gitBranchLabel", 0, onSeries),
    ...numbered("cScale", 0, series),
    ...numbered("cScaleLabel", 0, onSeries),
  };
}
