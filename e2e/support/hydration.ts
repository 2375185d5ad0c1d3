/** Next adds its announcer once it has hydrated. A page that runs none of its scripts has nothing to wait for. */
const isHydrated = () => !("__next_f" in window) || document.querySelector("next-route-announcer") !== null;

/** Makes a page's loads last until it has hydrated. A sooner click would be lost, and a test is quicker than a person. */
export function waitingForHydration(page) {
  for (const method of ["goto", "reload", "goBack"]) {
    const load = page[method].bind(page);
    page[method] = async (...args) => {
      const response = await load(...args);
      await page.waitForFunction(isHydrated);
      return response;
    };
  }
  return page;
}
