// Runs Mermaid where it has no page to touch, and where a slow layout delays no typing.

import type { Job } from "./render";

addEventListener("message", ({ data }: MessageEvent<Job>) => {
  // With a static import, Mermaid's chunks would import this file. WebKit then runs it a second
  // time, and every job gets two answers.
  import("./render")
    .then(({ render }) => render(data))
    .then(
      (picture) => postMessage(picture),
      () => postMessage(null),
    );
});
