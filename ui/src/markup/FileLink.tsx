import { use, type ReactElement, type ReactNode } from "react";
import { api } from "../platform";
import { ScopeContext } from "../transcript/context";

/** Whether a link's target is a path rather than an address with a scheme, or an anchor. */
export function isPath(target: string): boolean {
  return /^file:|^[a-z]:[\\/]/i.test(target) || !/^$|^#|^[a-z][a-z+-]*:(?!\d)/i.test(target);
}

/** Whether a piece of code names a file. It takes a folder or a line, since `a.b` is more often a field. */
export function namesFile(code: string): boolean {
  return /^[\w./@-]*\w\.[a-z]\w{0,7}(:\d+){0,2}$/i.test(code) && /[/:]/.test(code);
}

/** Opens a file in the user's editor. */
export function FileLink({ target, children }: { target: string; children: ReactNode }): ReactElement {
  const { folder = "" } = use(ScopeContext);
  return (
    <a
      className="link file"
      href="#file"
      title={`Open ${target}`}
      onClick={(event) => {
        event.preventDefault();
        void api.openFile(folder, target);
      }}
    >
      {children}
    </a>
  );
}
