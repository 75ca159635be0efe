// Scrolls `feed` by `step` each frame for a while. Reports the turns that passed, and every frame in which
// a row moved by anything other than the scroll.
const report = { seen: [], jumps: [], mostRows: 0 };
const rows = () => [...feed.querySelectorAll("[data-index] > *")];
const top = (element) => element.getBoundingClientRect().top;

for (let frames = 0; frames < 40; frames++) {
  // The row that stays in view.
  const edge = top(feed) + (step < 0 ? 0 : feed.clientHeight);
  const row = rows().find((row) => row.getBoundingClientRect().bottom > edge) ?? rows().at(-1);
  const [rowTop, scrollTop] = [top(row), feed.scrollTop];
  feed.scrollTop += step;
  const expected = rowTop - (feed.scrollTop - scrollTop);
  await frame();
  const isAtEnd = feed.scrollHeight - feed.clientHeight - feed.scrollTop <= 1;
  if (!isAtEnd && Math.abs(top(row) - expected) > 1.5) {
    report.jumps.push({
      text: row.textContent.slice(0, 20),
      by: top(row) - expected,
      shown: row.isConnected,
    });
  }
  report.seen.push(...[...feed.textContent.matchAll(/Question (\d+):/g)].map(([, turn]) => Number(turn)));
  report.mostRows = Math.max(report.mostRows, rows().length);
}
return report;
