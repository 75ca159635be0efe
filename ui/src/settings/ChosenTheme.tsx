import { useEffect } from "react";
import { usePreferences } from "../state/topics";
import { applyTheme } from "./theme";

/** Keeps the window in the theme that the user chose. */
export function ChosenTheme(): null {
  const theme = usePreferences()?.theme;
  useEffect(() => theme && applyTheme(theme), [theme]);
  return null;
}
