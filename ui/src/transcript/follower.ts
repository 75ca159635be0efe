import { Observable } from "../state/store";

/** How near the end a reader who scrolls down has to come to be following again. */
const NEAR_END = 32;

type Scroller = Pick<HTMLElement, "scrollTop" | "scrollHeight" | "clientHeight">;

/** Keeps a list at its end until the reader scrolls up. Any move that it was not told of is theirs. */
export class Follower extends Observable {
  isFollowing = true;
  /** How far the reader's last move went up. */
  rise = 0;
  #top = 0;

  /** To be called when the list has scrolled or changed size. `hasEnd` is false on an older page. */
  settle(scroller: Scroller, hasEnd: boolean): void {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    const gap = scrollHeight - clientHeight - scrollTop;
    if (scrollTop !== this.#top) this.rise = Math.max(0, this.#top - scrollTop);
    if (gap <= 1 || (gap < NEAR_END && scrollTop > this.#top)) this.#set(this.isFollowing || hasEnd);
    else if (scrollTop < this.#top - 0.5) this.#set(false);
    if (this.isFollowing && gap > 0) scroller.scrollTop = scrollHeight;
    this.#top = scroller.scrollTop;
  }

  /** Makes a move that is not the reader's. */
  move(scroller: Scroller, scroll: () => void): void {
    this.settle(scroller, false);
    if (this.isFollowing) return;
    scroll();
    this.#top = scroller.scrollTop;
  }

  follow(): void {
    this.#top = 0;
    this.#set(true);
  }

  stop(): void {
    this.#set(false);
  }

  #set(isFollowing: boolean): void {
    if (isFollowing === this.isFollowing) return;
    this.isFollowing = isFollowing;
    this.notify();
  }
}
