import { signInAsOwner } from "./support/accounts";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { openSeatedRoom } from "./support/rooms";

/** Hands Next the pages that it fetches a line at a time, as a slow network might. */
function tricklePages() {
  const fetchWhole = window.fetch;
  window.fetch = async (address, options) => {
    const reply = await fetchWhole(address, options);
    if (!reply.headers.get("content-type")?.startsWith("text/x-component")) return reply;
    const lines = (await reply.text()).split(/(?<=\n)/);
    const body = new ReadableStream({
      async pull(controller) {
        await new Promise((resolve) => setTimeout(resolve, 25));
        if (lines.length) controller.enqueue(new TextEncoder().encode(lines.shift()));
        else controller.close();
      },
    });
    return Object.defineProperty(new Response(body, reply), "url", { value: reply.url });
  };
}

function recordTitles() {
  const titles = (window.titles = [document.title]);
  const record = () => titles.at(-1) === document.title || titles.push(document.title);
  new MutationObserver(record).observe(document, { subtree: true, childList: true, characterData: true });
}

/** The titles that the tab has had, from the page at `address` through the links that are named like their pages. */
async function titlesAlong(page, address, names) {
  await page.addInitScript(tricklePages);
  await page.goto(address);
  // Before the script has loaded, a link is the browser's own and brings a whole page with its title.
  await expect(page.getByRole("radio", { name: "Dark" })).toBeEnabled();
  await page.evaluate(recordTitles);
  for (const name of names) {
    await page.getByRole("link", { name }).click();
    await expect(page).toHaveTitle(`${name} · Parlour`);
  }
  return page.evaluate(() => window.titles);
}

test("a tab keeps its title until the next page's is there", async ({ page, server }) => {
  await signInAsOwner(page, server);
  expect(await titlesAlong(page, `${server.url}/dashboard`, ["Members", "Tokens"])).toEqual([
    "Rooms · Parlour",
    "Members · Parlour",
    "Tokens · Parlour",
  ]);
});

test("a room is not shown before its title has been read", async ({ page, server }) => {
  await openSeatedRoom(server, { name: "Slow to arrive", listed: true });
  expect(await titlesAlong(page, server.url, ["Slow to arrive"])).toEqual(["Parlour", "Slow to arrive · Parlour"]);
});

test("a link that opens no seat has a title once its scripts have run", async ({ page, server, expectedErrors }) => {
  expectedErrors.push(FAILED_REQUEST);
  await page.goto(`${server.url}/seat/plr_page_${"a".repeat(43)}`);
  await page.waitForLoadState("networkidle");
  await expect(page).toHaveTitle("No such seat · Parlour");
});
