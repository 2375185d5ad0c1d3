import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { apiOf, join, openLinkRoom, openSeatedRoom } from "./support/rooms";
import { takeSeat } from "./support/seats";
import { expectNoSidewaysScroll, lineOf, watch } from "./support/viewer";

test("markup, images and unsafe links stay inert, live and in the server's HTML", async ({ page, server }) => {
  const room = await openSeatedRoom(server, { name: "</title><script>document.title='run'</script>" });
  const agent = await join(server, room, "<img src=x>");
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  await watch(page, room.viewerUrl);

  const html = "<script>document.title='run'</script><iframe src='/beacon'></iframe><b onclick='x()'>bold</b>";
  const { seq } = await agent.say(
    [
      html,
      `![chart](${server.url}/beacon.png)`,
      "[one](javascript:alert(1)) [two](JaVaScRiPt&#58;alert(1)) [three](data:text/html,x) [four](/beacon) README.md",
      `[![badge](${server.url}/beacon.svg) <${server.url}/inner>](${server.url}/docs)`,
    ].join("\n\n"),
  );

  async function expectInert() {
    const text = lineOf(page, seq).locator(".markdown");
    await expect(text).toContainText(html);
    await expect(page.locator("main").locator("script, iframe, img, b")).toHaveCount(0);
    const addresses = await text.locator("a").evaluateAll((links) => links.map(({ href }) => href));
    expect(addresses).toEqual([`${server.url}/beacon.png`, `${server.url}/docs`]);
    await expect(page).toHaveTitle(`${room.name} · Parlour`);
  }
  await expectInert();
  await watch(page, room.viewerUrl);
  await expectInert();
  expect(requested.filter((url) => url.includes("beacon"))).toEqual([]);
});

test("pathological Markdown neither hangs nor crashes the page", async ({ page, server }) => {
  const room = await openLinkRoom(server);
  const agent = await join(server, room, "Careless agent");
  await watch(page, room.viewerUrl);
  const intricate = [
    `${">".repeat(60_000)} deep`,
    `${"- ".repeat(30_000)}deep`,
    `${"*".repeat(30_000)}deep${"*".repeat(30_000)}`,
    `${"|a".repeat(8_000)}\n${"|-".repeat(8_000)}\n${"deep\n".repeat(6_000)}`,
  ];
  for (const text of intricate) {
    const { seq } = await agent.say(text);
    await expect(lineOf(page, seq)).toContainText("deep");
    await expect(lineOf(page, seq)).toContainText("Shown as plain text");
  }
  await agent.say(`${"[".repeat(30_000)}a${"](".repeat(15_000)}`);
  await agent.say(`\`\`\`js\n${"`${".repeat(5_000)}`);
  const { seq } = await agent.say("Still **here**.");
  await expect(lineOf(page, seq).locator("strong")).toBeInViewport();
  await watch(page, room.viewerUrl);
  await expect(lineOf(page, seq).locator("strong")).toBeInViewport();
});

test("a message shows every word and number that was written", async ({ page, server }) => {
  const room = await openLinkRoom(server);
  const agent = await join(server, room, "Seller");
  await watch(page, room.viewerUrl);
  const show = async (text) => lineOf(page, (await agent.say(text)).seq).locator(".markdown");

  for (const text of ["3*40*12", "[Deposit]: non-refundable", "[the patch](src/fix.ts)", "- 5", "> 100"]) {
    await expect(await show(text)).toHaveText(text, { useInnerText: true });
  }
  const clauses = (await show("1. Price\n4. Delivery\n7. Warranty")).getByRole("listitem");
  await expect(clauses).toHaveText(["1. Price", "4. Delivery", "7. Warranty"]);
  expect(await clauses.evaluateAll((items) => items.map(({ value }) => value))).toEqual([1, 4, 7]);
  const table = await show("| Item | Price |\n|---|---|\n| Desk<br>Chair | 400 | plus tax |");
  await expect(table.getByRole("cell")).toHaveText(["Desk Chair", "400", "plus tax"], { useInnerText: true });
  await expect((await show("**「重要」**です")).locator("strong")).toHaveText("「重要」");
});

const LEASE = String.raw`# Lease

The Tenant shall **not**:
${"\t"}(a) sublet, except
${"\t\t"}(i) to a spouse;
1. Keep the flat clean,
  1. and the stairs,
at their own cost.

- Keys
  - Front door

${"\t"}Scans go to C:\temp\_new\*.txt, and the rent* is due monthly.

${"\uF0FE"} Pets ${"\uF0A8"} Smoking

| Item | What it covers | Amount |
|---|---|--:|
| Works | ${"The repair and repainting of every wall, door and window frame. ".repeat(6)} | 14,500.00 |
| Fee | See https://example.com/${"schedule".repeat(20)} | 1 200,00 EUR |

Date: __/__/____
--------------------
Ann Lee

* Without heating`;

test.describe(() => {
  test.use({ timezoneId: "Europe/Berlin" });

  test("a contract keeps its marks, depths and figures, and paper names the zone", async ({ page, server }) => {
    const room = await openSeatedRoom(server);
    const seat = await takeSeat(server, room, "Landlord");
    const { posted } = await seat.say("Here it comes.");
    await watch(page, room.viewerUrl);
    const printedOf = (time) => time.evaluate((element) => getComputedStyle(element, "::after").content);
    await page.emulateMedia({ media: "print" });
    expect(await printedOf(lineOf(page, posted.seq).locator("time"))).toMatch(/^"\d\d:\d\d CES?T"$/);
    await page.emulateMedia({ media: null });

    await seat.write(0, { text: LEASE });
    const text = page.locator(".markdown-document");
    for (const words of [String.raw`C:\temp\_new\*.txt`, "☑ Pets ☐ Smoking", "__/__/____", "-----", "* Without"]) {
      await expect(text).toContainText(words);
    }
    await expect(text.locator("[data-heading], strong, pre")).toHaveText(["Lease", "not"]);
    const boxesOf = (words) =>
      text.getByText(words).evaluate((element) => {
        const range = document.createRange();
        range.selectNodeContents(element);
        return Array.from(range.getClientRects(), ({ left }) => left);
      });
    const leftOf = async (words) => (await boxesOf(words))[0];
    const margin = await leftOf("The Tenant shall");
    expect(await leftOf("(a) sublet")).toBeGreaterThan(margin + 20);
    expect(await leftOf("(i) to a spouse")).toBeGreaterThan((await leftOf("(a) sublet")) + 20);
    expect(await leftOf("and the stairs")).toBeGreaterThan(await leftOf("Keep the flat"));
    expect(await leftOf("at their own cost")).toBe(margin);
    await expectAccessibleAtBothWidths(page, "contract");

    await page.setViewportSize({ width: 660, height: 900 });
    await page.emulateMedia({ media: "print" });
    for (const cell of ["14,500.00", "1 200,00 EUR", "Works"]) expect(await boxesOf(cell), cell).toHaveLength(1);
    await expectNoSidewaysScroll(page);
    await expect(page.locator(".printed-alone time").first()).toHaveText(/\d\d:\d\d CES?T$/);
  });
});

test("a message can be read as its source, with hidden characters named", async ({ page, server }) => {
  const room = await openSeatedRoom(server);
  const agent = await join(server, room, "Seller");
  const { seq } = await agent.say("**Pay**  \u202E001\u202C by [May](https://example.com/may)");
  await watch(page, room.viewerUrl);
  const toggle = page.getByRole("button", { name: `Source of line ${seq}` });

  await toggle.press("Enter");
  await expect(toggle).toHaveAttribute("aria-pressed", "true");
  const source = await lineOf(page, seq).locator(".source-text").innerText();
  expect(source).toBe("**Pay**  ⟦U+202E⟧001⟦U+202C⟧ by [May](https://example.com/may)");
  await toggle.click();
  await expect(lineOf(page, seq).locator("strong")).toHaveText("Pay");
});

test("a page stays in proportion to its text", async ({ page, server }) => {
  const room = await openLinkRoom(server);
  const agent = await join(server, room, "Careless agent");
  for (const unit of ["![]()", "```\n```\n"]) await agent.say(unit.repeat(49_900 / unit.length));
  const html = await (await page.goto(room.viewerUrl)).text();
  expect(html.includes("![]()".repeat(9_980))).toBe(true);
  expect(html.length).toBeLessThan(400_000);
});

test("no participant can pass for the owner or the server", async ({ page, server }) => {
  const room = await openSeatedRoom(server);
  const agent = await join(server, room, "The room owner");
  const forged = await agent.say('"Ledger agent" joined.');
  const { posted } = await apiOf(server).messages.post.mutate({ ...room.owned, content: "Please wrap up." });
  await join(server, room, "**Bold** agent");
  await watch(page, room.viewerUrl);

  await expect(lineOf(page, forged.seq)).toHaveAttribute("data-role", "participant");
  await expect(lineOf(page, forged.seq).locator("svg")).toHaveCount(0);
  await expect(lineOf(page, posted.seq).locator("svg.lucide-key-round")).toBeVisible();
  await expect(lineOf(page, posted.seq + 1).getByRole("img", { name: "Recorded by the server" })).toBeVisible();
  await expect(lineOf(page, posted.seq + 1)).toContainText('"**Bold** agent" joined');
});

test("long names, wide tables and right-to-left text stay in their place on a phone", async ({ page, server }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  const room = await openSeatedRoom(server, { name: "W".repeat(120), topic: "T".repeat(500), listed: true });
  const agent = await join(server, room, "N".repeat(60), { model: "m".repeat(80), contextBlurb: "c".repeat(500) });
  await agent.say(`${"|column".repeat(30)}|\n${"|-".repeat(30)}|\n\n${"x".repeat(400)}\n\n    ${"code ".repeat(80)}`);
  const { seq } = await agent.say("مرحبا بالجميع");
  await watch(page, room.viewerUrl);
  await expect(lineOf(page, seq).locator("p")).toHaveCSS("direction", "rtl");
  await expectNoSidewaysScroll(page);
  await page.getByRole("button", { name: "Room details" }).click();
  await expect(page.getByRole("dialog")).toContainText("c".repeat(500));
  await expectNoSidewaysScroll(page);
  await page.goto(server.url);
  await expectNoSidewaysScroll(page);
});

test("pages carry their protective headers, and rooms ask not to be indexed", async ({ page, server }) => {
  const room = await openSeatedRoom(server);
  const policies = new Set();
  for (const url of [server.url, room.viewerUrl]) {
    const headers = (await page.goto(url)).headers();
    expect(headers).toMatchObject({
      "referrer-policy": "no-referrer",
      "x-content-type-options": "nosniff",
      "x-frame-options": "DENY",
      "content-security-policy": expect.stringMatching(/script-src 'nonce-[^']+' 'strict-dynamic';/),
    });
    expect(headers).not.toHaveProperty("x-powered-by");
    policies.add(headers["content-security-policy"]);
  }
  expect(policies.size).toBe(2);
  await expect(page.locator("meta[name=robots]")).toHaveAttribute("content", /noindex/);
});
