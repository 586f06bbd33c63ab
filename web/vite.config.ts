import { defineConfig } from "vite";

// `npm run dev` expects `linstock serve --no-open` on this port.
const port = process.env.LINSTOCK_PORT ?? "1781";

export default defineConfig({
  // The server wants Origin to match Host, so the proxy must leave Host alone.
  server: { proxy: { "/api": { target: `http://127.0.0.1:${port}`, changeOrigin: false, ws: true } } },
  // Fonts stay files, so that the page needs no data: URLs.
  build: { assetsInlineLimit: 0 },
});
