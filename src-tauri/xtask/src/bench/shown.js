// Sets `window.probe` to a promise of when an element with some text was first on screen.
const [selector, text] = arguments;

function isShown(element) {
  if (!element.textContent.includes(text)) return false;
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight && getComputedStyle(element).visibility === "visible";
}

async function watch() {
  let clickedAt = null;
  addEventListener("mousedown", () => (clickedAt = Date.now()), { capture: true, once: true });
  for (;;) {
    const [shownAt, shown] = await nextPaint(() => [...document.querySelectorAll(selector)].some(isShown));
    if (shown) return { clickedAt, shownAt };
  }
}

window.probe = watch();
