import type { Theme } from "../platform";
import { Store } from "../state/store";

const system = matchMedia("(prefers-color-scheme: dark)");

/** A copy of the preference, which arrives too late for the first frame. */
const CACHE_KEY = "theme";
let chosen = localStorage.getItem(CACHE_KEY);

/** Whether the window is dark. When it changes, the colour tokens already have. */
export const isDark = new Store(false);

export function applyTheme(theme: Theme): void {
  chosen = theme;
  paint();
  localStorage.setItem(CACHE_KEY, theme);
}

function paint(): void {
  const dark = chosen === "dark" || (chosen !== "light" && system.matches);
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  isDark.set(dark);
}

system.addEventListener("change", paint);
paint();
