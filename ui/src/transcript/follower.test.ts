import { expect, test } from "vitest";
import { Follower } from "./follower";

class Scroller {
  clientHeight = 100;
  scrollHeight = 1000;
  #top = 0;

  get scrollTop() {
    return (this.#top = Math.min(this.#top, this.scrollHeight - this.clientHeight));
  }

  set scrollTop(top: number) {
    this.#top = top;
  }
}

function setUp() {
  const [follower, scroller] = [new Follower(), new Scroller()];
  const after = (change: Partial<Scroller>, hasEnd = true) => {
    follower.settle(Object.assign(scroller, change), hasEnd);
    return [scroller.scrollTop, follower.isFollowing];
  };
  after({});
  return after;
}

test("it follows content that grows or shrinks", () => {
  const after = setUp();
  expect(after({ scrollHeight: 1500 })).toEqual([1400, true]);
  expect(after({ scrollHeight: 600 })).toEqual([500, true]);
  expect(after({ clientHeight: 50 })).toEqual([550, true]);
});

test("the smallest scroll up stops it, even as text arrives, until the reader returns", () => {
  const after = setUp();
  expect(after({ scrollTop: 897, scrollHeight: 1020 })).toEqual([897, false]);
  expect(after({ scrollHeight: 2000 })).toEqual([897, false]);
  expect(after({ scrollTop: 1880 })).toEqual([1900, true]);
});

test("the end of an older page is not followed", () => {
  const after = setUp();
  after({ scrollTop: 0 });
  expect(after({ scrollTop: 900 }, false)).toEqual([900, false]);
});
