use std::fs;

use serde_json::{Value, json};
use tiller_testkit::{Sandbox, Window};

use crate::support::*;

const PICTURE: &str = ".diagram img";

const REPLY: &str = r#"The roots of \(ax^2 + bx + c\) depend on $\Delta = b^2 - 4ac$. It costs $5 and $10 in $HOME/$USER.
\[
x
=
\frac{-b \pm \sqrt{\Delta}}{2a}
\]
Sums work too, but \(\frac{1}{\) does not: $$\sum_{k=1}^{n} k = \frac{n(n+1)}{2}$$

```mermaid
flowchart LR
  A[Prompt] --> B{Approved?}
  subgraph Sandbox
    C[Run the command] --> D[(Journal)]
  end
  B -->|yes| C
  B -->|no| E[Stop]
```

```mermaid
sequenceDiagram
  Window->>Codex: Start a turn
  Note over Codex: Thinks
  Codex-->>Window: Tokens
```

```mermaid
pie
  "Rust" : 60
  "TypeScript" : 30
  "CSS" : 10
```"#;

/// Plays `reply` from a file, since a script would take the `\n` of a TeX command for a new line.
fn answer(window: &Window, sandbox: &Sandbox, prompt: &str, reply: &str) {
    let file = sandbox.project().join("reply.md");
    fs::write(&file, reply).expect("to write the reply");
    play(window, sandbox, prompt, &format!("!file {}", file.display()));
}

fn wait_for_pictures(window: &Window, count: usize) {
    let body = "return [...document.querySelectorAll(arguments[0])]
        .filter((image) => image.naturalWidth > 0).length === arguments[1]";
    window.wait_until("the diagrams", body, &[PICTURE.into(), count.into()]);
}

/// The SVG of each diagram.
fn pictures(window: &Window) -> Vec<String> {
    let body =
        "return [...document.querySelectorAll(arguments[0])].map(({ src }) => decodeURIComponent(src))";
    serde_json::from_value(window.script(body, &[PICTURE.into()])).expect("a list of texts")
}

/// Records the workers that start, the diagrams that they get, and what the page's policy blocks.
fn watch(window: &Window) {
    window.script(
        "window.seen = { workers: 0, jobs: 0, blocked: [] };
        window.Worker = class extends Worker {
            constructor(...args) { super(...args); seen.workers++; }
            postMessage(job) { super.postMessage(job); seen.jobs++; }
        };
        addEventListener('securitypolicyviolation', (event) => seen.blocked.push(event.violatedDirective));",
        &[],
    );
}

fn seen(window: &Window) -> Value {
    window.script("return seen", &[])
}

#[test]
fn formulas_and_diagrams_are_drawn_in_both_schemes() {
    for (name, is_dark, text_color) in [("figures", false, "#1a2021"), ("figures-dark", true, "#e3e8e8")] {
        let sandbox = Sandbox::new();
        let builder = Window::builder(TILLER, &sandbox).size(1200, 1600);
        let window = ready(if is_dark { builder.dark() } else { builder }.open());
        watch(&window);
        answer(&window, &sandbox, "Explain", REPLY);
        wait_for_pictures(&window, 3);
        window.wait_for(".formula.display math", "∑");
        window.wait_until("the fonts", "return document.fonts.status === 'loaded'", &[]);
        screenshot(&window, name);

        assert_eq!(window.count(".formula .katex"), 4);
        assert_eq!(window.text(".formula code"), r"\frac{1}{");
        window.wait_for(ANSWER, "It costs $5 and $10 in $HOME/$USER.");
        for (svg, label) in pictures(&window).iter().zip(["Approved?", "Thinks", "TypeScript"]) {
            assert!(svg.contains(label) && svg.contains(text_color), "{label} in {svg}");
        }
        assert_eq!(seen(&window), json!({ "workers": 1, "jobs": 3, "blocked": [] }));
    }
}

#[test]
fn shapes_in_a_formula_keep_their_size_under_the_policy() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    answer(
        &window,
        &sandbox,
        "Point",
        r"\[ \vec{v} = \left\{ \begin{matrix} 1 \\ 2 \\ 3 \\ 4 \\ 5 \end{matrix} \right. \]",
    );
    window.wait_for(".formula svg", "");
    let narrowest = "return Math.min(...[...document.querySelectorAll('.formula svg')]
        .map((shape) => shape.getBoundingClientRect().width))";
    assert!(window.script(narrowest, &[]).as_f64().unwrap() > 5.0);
    window.wait_until("the fonts", "return document.fonts.status === 'loaded'", &[]);
    screenshot(&window, "formula-shapes");
}

#[test]
fn the_libraries_load_on_first_use() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    watch(&window);
    let has_katex =
        || window.script("return [...document.fonts].some((font) => /KaTeX/.test(font.family))", &[]);

    play(&window, &sandbox, "Begin", "!begin For $5:\\n```mermaid\\nflowchart LR\\nA --> B\\n\n!wait never");
    window.wait_for(".code-block", "A --> B");
    window.click(STOP, "");
    window.wait_gone(STOP, "");
    assert_eq!((has_katex(), &seen(&window)["workers"]), (json!(false), &json!(0)));

    answer(&window, &sandbox, "Square it", "$x^2$");
    window.wait_for(".katex", "x");
    assert_eq!((has_katex(), &seen(&window)["workers"]), (json!(true), &json!(0)));
}

#[test]
fn a_diagram_gives_its_source_and_comes_back_as_it_was() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    watch(&window);
    answer(&window, &sandbox, "Draw", "```mermaid\nflowchart TD\nA --> B\n```");
    wait_for_pictures(&window, 1);
    window.wait_gone(STOP, "");
    window.click("[aria-label='Show source']", "");
    window.wait_for(".diagram pre", "A --> B");
    window.click("[aria-label='Show diagram']", "");
    wait_for_pictures(&window, 1);
    window.click(".diagram [aria-label=Copy]", "");
    window.wait_for("[aria-label=Copied]", "");
    let height = window.script("return document.querySelector('.diagram').offsetHeight", &[]);

    window.click(NEW_CONVERSATION, "");
    window.wait_gone(".diagram", "");
    window.type_text(COMPOSER, "");
    window.press("ctrl+v");
    window.wait_for(COMPOSER, "flowchart TD\nA --> B");
    window.script(
        "window.heights = new Set();
        new MutationObserver(() => {
            for (const block of document.querySelectorAll('.code-block')) heights.add(block.offsetHeight);
        }).observe(document.body, { childList: true, subtree: true });",
        &[],
    );
    window.click(CONVERSATION, "Draw");
    wait_for_pictures(&window, 1);
    assert_eq!(window.script("return [[...heights], seen.jobs]", &[]), json!([[height], 1]));
}

#[test]
fn bad_figures_stay_source_and_nothing_in_a_figure_acts() {
    let sandbox = Sandbox::new();
    let window = open(&sandbox);
    window.resize(1200, 1600);
    watch(&window);
    let crowd: Vec<String> = (0..400).map(|node| format!("n{node}")).collect();
    let plain = "flowchart LR\nA --> B";
    let diagrams = [
        "flowchart LR\nA --> ]broken[".to_owned(),
        format!("flowchart LR\n{}", crowd.join(";")),
        plain.to_owned(),
        format!(
            "%%{{init: {{'theme': 'forest', 'securityLevel': 'loose', 'flowchart': {{'rankSpacing': 200}}}}}}%%\n{plain}"
        ),
        format!("---\nconfig:\n  themeVariables:\n    primaryColor: red\n---\n{plain}"),
        "flowchart LR\nA[\"<img src='missing.png' onerror='window.owned=1'>\"] --> B\n\
         click A href \"javascript:window.owned=1\"\nclick B call alert()"
            .to_owned(),
    ];
    let formulas =
        r"\(\href{javascript:window.owned=1}{a}\) \(\includegraphics{missing.png}\) \(\def\a{\a\a}\a\)";
    let blocks = diagrams.map(|source| format!("```mermaid\n{source}\n```\n")).concat();
    answer(&window, &sandbox, "Try these", &format!("{formulas}\n\n{blocks}"));
    wait_for_pictures(&window, 4);
    window.wait_for(".formula .katex", "href");
    window.wait_for(".formula code", r"\def\a");
    window.wait_for(".code-block:not(.diagram)", "]broken[");
    window.wait_for(".code-block:not(.diagram)", "n399");

    let svgs = pictures(&window);
    assert_eq!([&svgs[1], &svgs[2]], [&svgs[0]; 2], "directives change nothing");
    window.click(&format!("{PICTURE}[alt*=click]"), "");
    assert_eq!(window.count("article :is(a, script, img:not([src^='data:image/svg'])), body > svg"), 0);
    assert_eq!(window.script("return ['owned' in window, seen.blocked]", &[]), json!([false, []]));
    assert!(window.opened_urls().is_empty());
}
