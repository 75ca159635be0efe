import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown, ChevronRight, CornerDownRight, Pin } from "lucide-react";
import { memo, useMemo, useRef, type ReactElement } from "react";
import { Button } from "../common/Button";
import { baseName, formatAge } from "../common/format";
import { Notice } from "../common/Notice";
import { useNow } from "../common/useNow";
import { openConversation, titleOf } from "../conversation/actions";
import { api, type Summary } from "../platform";
import { addressOf, shownConversation } from "../state/route";
import { useSelected } from "../state/store";
import { conversations, useProjects, useStatus } from "../state/topics";
import { RowMenu } from "./RowMenu";
import { listRows, type Row } from "./rows";
import { SummaryMark } from "./SummaryMark";

const ROW_HEIGHT = 30;
const INDENT = 14;

export function ConversationList({ filter }: { filter: string }): ReactElement {
  const summaries = useSelected(conversations, ({ rows }) => rows);
  const listing = useSelected(conversations, ({ head }) => head);
  const projects = useProjects();
  const hasFailed = useStatus()?.connection.state === "failed";
  const now = useNow(60_000);
  const isLoading = !listing || listing.state === "loading";
  const rows = useMemo(
    () => (projects && !isLoading ? listRows(summaries, projects, filter) : []),
    [summaries, projects, filter, isLoading],
  );
  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });

  return (
    <>
      {listing?.state === "failed" && (
        <Notice tone="alert" title="The list is incomplete." text={listing.problem.message}>
          <Button onClick={api.refreshConversations}>Try again</Button>
        </Notice>
      )}
      <nav aria-label="Conversations" ref={scroller}>
        {rows.length === 0 && !hasFailed && (
          <p className="list-note">
            {isLoading ? "Loading…" : filter ? "Nothing matches." : "No conversations yet"}
          </p>
        )}
        <RowMenu height={list.getTotalSize()}>
          {list.getVirtualItems().map(({ index, start, size }) => {
            const row = rows[index];
            return (
              row && (
                <div key={row.key} style={{ top: start, height: size }}>
                  {row.kind === "pinned" && (
                    <h2>
                      <Pin />
                      Pinned
                    </h2>
                  )}
                  {row.kind === "project" && <ProjectHeader row={row} />}
                  {row.kind === "conversation" && (
                    <ConversationLink
                      summary={row.summary}
                      depth={row.depth}
                      age={formatAge(now - row.summary.updatedAt)}
                    />
                  )}
                  {row.kind === "empty" && <p className="list-note">No conversations yet</p>}
                </div>
              )
            );
          })}
        </RowMenu>
      </nav>
    </>
  );
}

function ProjectHeader({ row }: { row: Row & { kind: "project" } }): ReactElement {
  const { folder, folded, summaries } = row;
  return (
    <button
      type="button"
      className="project"
      title={folder}
      aria-expanded={!folded}
      onClick={() => api.foldProject(folder, !folded)}
    >
      {folded ? <ChevronRight /> : <ChevronDown />}
      <span className="ellipsis">{baseName(folder)}</span>
      {folded && <SummaryMark summaries={summaries} />}
    </button>
  );
}

interface LinkProps {
  summary: Summary;
  /** How many parents are above it. */
  depth: number;
  age: string;
}

const ConversationLink = memo(function ConversationLink({ summary, depth, age }: LinkProps) {
  const isShown = useSelected(shownConversation, ({ value }) => value === summary.id);
  return (
    <a
      href={addressOf(summary.id)}
      className={summary.unread ? "unread" : undefined}
      title={summary.title}
      data-id={summary.id}
      data-age={age}
      aria-current={isShown ? "page" : undefined}
      draggable={false}
      onClick={(event) => {
        event.preventDefault();
        openConversation(summary);
      }}
    >
      <SummaryMark summaries={[summary]} />
      {depth > 0 && (
        <CornerDownRight
          className="muted"
          role="img"
          aria-label="Sub-agent"
          style={{ marginLeft: (depth - 1) * INDENT }}
        />
      )}
      <span className="ellipsis" dir="auto">
        {titleOf(summary)}
      </span>
    </a>
  );
});
