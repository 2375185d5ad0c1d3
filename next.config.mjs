// This file is JavaScript, so that the running server needs no compiler to read it.

/** The headers of a request that has a body. The matcher in proxy.ts leaves out the same requests. */
const BODY_HEADERS = [{ key: "content-length", value: "0*[1-9]\\d*" }, { key: "transfer-encoding" }];

/** @type {import("next").NextConfig} */
const config = {
  poweredByHeader: false,
  agentRules: false,
  // Every client gets a page's title with the page. Streamed after it, the tab would be without one meanwhile.
  htmlLimitedBots: /./,
  // proxy.ts needs the header by which Next's own navigation is known, and the doors take a trailing slash.
  skipProxyUrlNormalize: true,
  skipTrailingSlashRedirect: true,
  // next-auth must use the origin that Parlour has worked out for each request, whatever the environment says.
  compiler: { defineServer: { "process.env.NEXTAUTH_URL": "", "process.env.AUTH_TRUST_HOST": "true" } },
  experimental: {
    // Otherwise `next dev` would write an AGENTS.md into the project.
    agentUpgrade: false,
    // Otherwise the first visitor would wait for the code of every page.
    preloadEntriesOnStart: false,
    // Otherwise each new page would first show with an empty head: no title, icon or viewport.
    optimisticRouting: false,
  },
  // CI checks types. Checking them again would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  // No page takes a body. Such calls go to the thread door's handler from here, since proxy.ts would buffer and cut them.
  rewrites: () => ({
    beforeFiles: BODY_HEADERS.map((header) => ({
      source: "/((?!api/|v1$|v1/|mcp$|a2a$|__next).*)",
      has: [{ type: "header", ...header }],
      destination: "/api/thread",
    })),
  }),
  headers: () => [
    {
      source: "/:path*",
      headers: [
        // A room's address is its key, so it must never travel in a referrer.
        { key: "Referrer-Policy", value: "no-referrer" },
        { key: "X-Content-Type-Options", value: "nosniff" },
      ],
    },
    // For a seat's page, proxy.ts decides this, because an app may frame its sides' pages.
    { source: "/((?!seat/).*)", headers: [{ key: "X-Frame-Options", value: "DENY" }] },
  ],
};

export default config;
