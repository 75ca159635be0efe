/** The bill with a tip of `percent`, to the nearest cent. */
export function withTip(cents, percent) {
  return Math.round(cents * (1 + percent / 100));
}

/** What each of `people` pays. */
export function split(cents, people) {
  const share = Math.floor(cents / people);
  return Array(people).fill(share);
}
