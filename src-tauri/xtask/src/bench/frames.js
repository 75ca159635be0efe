// Shared by the probes, each of which is the body of a function that runs in the page.

/** Resolves with the time at which the next frame has been painted, and what `look` saw just before. */
// oxlint-disable-next-line no-unused-vars -- the probe that follows calls it
function nextPaint(look) {
  return new Promise((resolve) => {
    requestAnimationFrame(() => {
      const seen = look();
      // Layout and painting follow the frame's callbacks in the same task, so a message comes after them.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resolve([Date.now(), seen]);
      };
      port2.postMessage(null);
    });
  });
}
