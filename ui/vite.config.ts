import { defineConfig } from "vite";

export default defineConfig({
  build: {
    target: "safari16.4",
    // The content security policy allows no font from a `data:` URL.
    assetsInlineLimit: 0,
    // The libraries' "use client" means nothing without a server.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  server: { strictPort: true },
});
