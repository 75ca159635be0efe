import { ArrowDown } from "lucide-react";
import { useEffect, useRef, useState, type ReactElement } from "react";
import type { Approval } from "../platform";
import { Changes } from "./Changes";
import { spellOut } from "./spell";

/** What would happen. If some of it is out of view, it says so. */
export function Subject({ approval: { subject, entryId } }: { approval: Approval }): ReactElement {
  const end = useRef<HTMLDivElement>(null);
  const [hasMore, setHasMore] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => setHasMore(!seen.at(-1)?.isIntersecting));
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div className="approval-subject">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls by keyboard */}
      <section tabIndex={0} aria-label="What would happen">
        {"line" in subject && <pre>{spellOut(subject.line)}</pre>}
        {subject.kind === "tool" && <pre>{spellOut(`${subject.name} ${subject.arguments}`)}</pre>}
        {subject.kind === "edit" && entryId && <Changes entry={entryId} />}
        <div ref={end} className="approval-end" />
      </section>
      {hasMore && (
        <span className="approval-more">
          <ArrowDown /> More below
        </span>
      )}
    </div>
  );
}
