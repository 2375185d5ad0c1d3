import { ok } from "../server/testing/http";
import { linkRoom } from "../server/testing/rooms";
import { expect, test } from "./support/fixtures";
import { lineOf, watch } from "./support/viewer";

test("the server formats a heavy room's newest lines, and the browser formats the rest", async ({ page, server }) => {
  const room = await linkRoom(server, { content: "> 1\n".repeat(12_000) });
  for (let count = 0; count < 12; count++) await ok(room.say("Opener", `**Offer ${count}** `.repeat(100)));

  const html = await (await fetch(room.url, { headers: { accept: "text/html" } })).text();
  expect(html.includes("&gt; 1\n".repeat(12_000))).toBe(true);
  expect([0, 11].map((count) => html.includes(`<strong>Offer ${count}</strong>`))).toEqual([false, true]);
  expect(html.match(/<\w/g).length).toBeLessThan(2500);

  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await watch(page, room.url);
  await expect(lineOf(page, 1).locator("blockquote")).toBeAttached();
  await expect(page.getByRole("log").locator("strong")).toHaveCount(1200);
  expect(errors).toEqual([]);
});
