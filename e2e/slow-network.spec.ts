import { signInAsOwner } from "./support/accounts";
import { expect, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";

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

test("a tab keeps a title while the next page, or the same one anew, is on its way", async ({ page, server }) => {
  await signInAsOwner(page, server);
  await page.addInitScript(tricklePages);
  await page.goto(`${server.url}/dashboard`);
  await page.evaluate(recordTitles);
  for (const name of ["Members", "Tokens", "Settings"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page).toHaveTitle(`${name} · Parlour`);
  }
  await page.getByLabel("Organization name").fill("Renamed");
  await buttonOf(page, "Rename").click();
  await expect(page.getByRole("heading", { name: "Renamed" })).toBeVisible();
  expect(await page.evaluate(() => window.titles)).toEqual(
    ["Rooms", "Members", "Tokens", "Settings"].map((name) => `${name} · Parlour`),
  );
});
