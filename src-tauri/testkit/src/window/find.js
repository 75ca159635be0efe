// The elements that match a selector and contain a text, each with the text that it holds.
const [selector, text] = arguments;
const found = [...document.querySelectorAll(selector)]
  .map((element) => [element, element.matches("input, textarea") ? element.value : element.textContent])
  .filter(([, content]) => content.includes(text));
