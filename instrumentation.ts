/** Next calls this before its first request. Under `next start` and `next dev`, it is where Parlour starts. */
export async function register(): Promise<void> {
  // Next also compiles this file for its edge runtime, and leaves out only what is inside such a condition.
  if (process.env.NEXT_RUNTIME === "nodejs") {
    if (globalThis.parlour) return;
    const { pathToFileURL } = await import("node:url");
    // The server stays out of Next's bundles, so that a change to it needs no new build of the pages.
    await import(/* turbopackIgnore: true */ pathToFileURL("scripts/inside-next.mjs").href);
  }
}
