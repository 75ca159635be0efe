import { useEffect, useMemo, type ReactElement } from "react";
import { ignore } from "../../state/alerts";
import { Store, useStore } from "../../state/store";
import type { typeset } from "./typeset";
import "./formula.css";

/** Once this is set, a formula is drawn in the frame that mounts it. */
const typesetter = new Store<typeof typeset | undefined>(undefined);

/** Shows its source until KaTeX has loaded, and for good if KaTeX refuses it. */
export function Formula({ tex, display }: { tex: string; display: boolean }): ReactElement {
  const draw = useStore(typesetter);
  useEffect(() => {
    if (!draw) import("./typeset").then((module) => typesetter.set(module.typeset), ignore);
  }, [draw]);
  const drawn = useMemo(() => draw?.(tex, display), [draw, tex, display]);

  const className = display ? "formula display" : "formula";
  return drawn ? (
    <span key="drawn" className={className} dir="ltr" ref={(element) => element?.replaceChildren(drawn)} />
  ) : (
    <span key="source" className={className} dir="ltr">
      <code>{tex}</code>
    </span>
  );
}
