// Times the frames that show a reply's tokens and the keys typed meanwhile.
// `window.probe(keys)` promises the report, once the reply's end and that many keys have been painted.
const [stampPrefix, endMarker] = arguments;
const stampPattern = new RegExp(`${stampPrefix}(\\d{13})`, "g");

const report = { endedAt: null, tokenDelays: [], keys: [], frames: [] };
const knownStamps = new Set();
const nothing = () => ({ stamps: [], keys: 0, ended: false });
let unpainted = nothing();
let expectedKeys = Infinity;

// Only the text that changed is read, so the probe costs the same however long the page is.
function read({ textContent }) {
  for (const [, stamp] of textContent.matchAll(stampPattern)) {
    if (!knownStamps.has(stamp)) unpainted.stamps.push(Number(stamp));
    knownStamps.add(stamp);
  }
  unpainted.ended ||= textContent.includes(endMarker);
}

const observer = new MutationObserver((mutations) => {
  for (const { type, target, addedNodes } of mutations) {
    if (type === "characterData") read(target);
    else addedNodes.forEach(read);
  }
});
observer.observe(document.body, { subtree: true, childList: true, characterData: true });
addEventListener("input", () => unpainted.keys++, { capture: true });

function takeUnpainted() {
  const changes = unpainted;
  unpainted = nothing();
  return changes;
}

async function watch() {
  while (report.endedAt === null || report.keys.length < expectedKeys) {
    const [now, { stamps, keys, ended }] = await nextPaint(takeUnpainted);
    report.frames.push(now);
    report.tokenDelays.push(...stamps.map((sentAt) => now - sentAt));
    report.keys.push(...Array(keys).fill(now));
    if (ended) report.endedAt ??= now;
  }
  observer.disconnect();
  return report;
}

const finished = watch();
window.probe = (keys) => {
  expectedKeys = keys;
  return finished;
};
