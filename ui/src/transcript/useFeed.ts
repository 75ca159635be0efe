import { defaultRangeExtractor, elementScroll, useVirtualizer } from "@tanstack/react-virtual";
import type { Range, ReactVirtualizer, VirtualItem, Virtualizer } from "@tanstack/react-virtual";
import { useCallback, useEffect, useLayoutEffect, useMemo, type RefObject } from "react";
import type { Block } from "../platform";
import { useSelected } from "../state/store";
import type { TranscriptMirror } from "../state/topics";
import type { Follower } from "./follower";
import { pager } from "./paging";

type Feed = Virtualizer<HTMLDivElement, HTMLDivElement>;

/** The last rows stay drawn while they are followed, so new text shows in the frame that it comes in. */
const TAIL_ROWS = 3;

/** Lays out only the rows in view, follows the end, and pages without moving the text. */
export function useFeed(
  conversation: string,
  mirror: TranscriptMirror,
  follower: Follower,
  scroller: RefObject<HTMLDivElement | null>,
): ReactVirtualizer<HTMLDivElement, HTMLDivElement> {
  const ids = useSelected(mirror, ({ ids }) => ids);
  const isFollowing = useSelected(follower, ({ isFollowing }) => isFollowing);
  const hasNewer = useSelected(mirror, ({ head }) => head?.history.hasNewer);
  const loadIfNear = useMemo(() => pager(conversation, mirror), [conversation, mirror]);
  const settle = useCallback(() => {
    if (!scroller.current) return;
    follower.settle(scroller.current, !mirror.head?.history.hasNewer);
    if (!(follower.isFollowing && mirror.head?.history.hasNewer)) loadIfNear(scroller.current);
  }, [scroller, follower, mirror, loadIfNear]);

  const estimateSize = (index: number): number => estimateHeight(mirror.get(ids[index]));
  const feed = useVirtualizer<HTMLDivElement, HTMLDivElement>({
    count: ids.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => ids[index] ?? index, [ids]),
    estimateSize,
    rangeExtractor: useCallback((range: Range) => visibleRows(range, isFollowing), [isFollowing]),
    initialOffset: () =>
      Math.max(
        0,
        ids.reduce((sum, _, index) => sum + estimateSize(index), -innerHeight),
      ),
    overscan: 2,
    paddingStart: 16,
    paddingEnd: 16,
    anchorTo: "end",
    // The follower decides when the end is kept in view.
    scrollEndThreshold: -1,
    scrollToFn: (offset, options, instance) => {
      if (scroller.current) follower.move(scroller.current, () => elementScroll(offset, options, instance));
    },
    directDomUpdates: true,
    directDomUpdatesMode: "position",
    onChange: settle,
  });
  feed.shouldAdjustScrollPositionOnItemSizeChange = (row) => isAboveReader(row, feed, follower.rise);

  useLayoutEffect(settle, [settle, ids, isFollowing, hasNewer]);
  useEffect(() => {
    const element = scroller.current;
    const observer = new ResizeObserver(settle);
    if (element) observer.observe(element);
    element?.addEventListener("scroll", settle, { passive: true });
    return () => {
      observer.disconnect();
      element?.removeEventListener("scroll", settle);
    };
  }, [scroller, settle]);
  return feed;
}

function visibleRows(range: Range, isFollowing: boolean): number[] {
  const rows = defaultRangeExtractor(range);
  const tailStart = Math.max(range.count - TAIL_ROWS, (rows.at(-1) ?? -1) + 1);
  for (let index = tailStart; isFollowing && index < range.count; index++) rows.push(index);
  return rows;
}

/** Whether a row that changes its height would push the text that the reader is looking at. */
function isAboveReader(row: VirtualItem, feed: Feed, rise: number): boolean {
  const top = feed.scrollOffset ?? 0;
  if (feed.itemSizeCache.has(row.key)) return row.end <= top;
  // A quick scroll up brings rows into view before they are measured.
  return row.start < top + rise;
}

function estimateHeight(block: Block | undefined): number {
  switch (block?.content.kind) {
    case "reply":
    case "plan":
      return 12 + 70 * block.nodes.length;
    case "command":
      return block.nodes.length > 0 ? 135 : 45;
    case "edit":
      return 200;
    default:
      return 50;
  }
}
