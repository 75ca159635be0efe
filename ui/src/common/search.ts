/** The first `limit` items whose text has every word of the query, in any order and any case. */
export function findMatches<Item>(
  items: readonly Item[],
  query: string,
  textOf: (item: Item) => string,
  limit: number,
): Item[] {
  const words = query.toLowerCase().split(/\s+/);
  const found: Item[] = [];
  for (const item of items) {
    if (found.length === limit) break;
    const text = textOf(item).toLowerCase();
    if (words.every((word) => text.includes(word))) found.push(item);
  }
  return found;
}
