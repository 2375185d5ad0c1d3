import type { NextConfig } from "next";

// Only a build and `npm run dev` read this file. The server runs on the copy that the build stores.
const config: NextConfig = {
  poweredByHeader: false,
  agentRules: false,
  // Every client gets a page's title with the page. Streamed after it, the tab would be without one meanwhile.
  htmlLimitedBots: /./,
  experimental: {
    // Otherwise the first visitor would wait for the code of every page.
    preloadEntriesOnStart: false,
    // Otherwise each new page would first show with an empty head: no title, icon or viewport.
    optimisticRouting: false,
  },
  // CI checks types. Checking them again would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  headers: () => [
    {
      source: "/:path*",
      headers: [
        // A room's address is its key, so it must never travel in a referrer.
        { key: "Referrer-Policy", value: "no-referrer" },
        { key: "X-Content-Type-Options", value: "nosniff" },
        { key: "X-Frame-Options", value: "DENY" },
      ],
    },
  ],
};

export default config;
