import type { ReactElement, ReactNode } from "react";
import { api } from "../platform";

/** Shows its target on hover, and opens it outside the window. */
export function Link({ url, children }: { url: string; children: ReactNode }): ReactElement {
  return (
    <a
      className="link"
      href={url}
      title={url}
      onClick={(event) => {
        event.preventDefault();
        void api.openLink(url);
      }}
    >
      {children}
    </a>
  );
}
