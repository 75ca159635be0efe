import { defineConfig, type Plugin } from "vite";

/** KaTeX lists each font in three formats, all of which would go into the binary. */
const onlyWoff2: Plugin = {
  name: "only-woff2",
  enforce: "pre",
  transform: {
    filter: { id: /katex\.min\.css$/ },
    handler: (css) => css.replaceAll(/,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, ""),
  },
};

export default defineConfig({
  plugins: [onlyWoff2],
  build: {
    target: "safari16.4",
    // The content security policy allows no font from a `data:` URL.
    assetsInlineLimit: 0,
    // The libraries' "use client" means nothing without a server.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  // As a module, the diagram worker loads only the kinds of diagram that it meets.
  worker: { format: "es" },
  server: { strictPort: true },
});
