import { ok, post } from "../server/testing/http";
import { deal } from "../server/testing/signers";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { openLinkRoom } from "./support/rooms";
import { translate } from "./support/translation";
import { lineOf, watch } from "./support/viewer";

test.use({ timezoneId: "Asia/Kolkata", viewport: { width: 1440, height: 900 } });

test("translated pages stay live and true, and the words to approve stay the original ones", async ({
  page: seat,
  context,
  server,
}) => {
  test.slow();
  const { room, seller, buyer, certificate } = await deal(server, { maxParticipants: 3, listed: true });
  const [viewer, owner, lobby] = [await context.newPage(), await context.newPage(), await context.newPage()];
  await watch(viewer, room.url);
  await watch(owner, room.manageUrl);
  await lobby.goto(server.url);
  await expect(lobby.getByRole("button", { name: "Open the room" })).toBeEnabled();
  await seat.goto(buyer.person.seatUrl);
  await ok(seller.write(0, "Die Miete ist 900 Euro."));
  await expect(seat.getByRole("button", { name: "Approve version 1" })).toBeEnabled();
  const isDomUnpatched = () => seat.evaluate(() => String(Node.prototype.removeChild).includes("[native code]"));
  expect(await isDomUnpatched()).toBe(true);
  for (const page of [seat, viewer, owner, lobby]) await translate(page);
  expect(await isDomUnpatched()).toBe(false);

  await ok(seller.say("Guten **Tag**"));
  await ok(seller.write(1, "Die Miete ist 950 Euro."));
  await ok(seller.approve(2));
  await server.advanceClock(61_000);
  await ok(seller.vote("Einig."));
  await expect(viewer.getByRole("region", { name: /vote to close/i })).toContainText("1 OF 2 IN FAVOUR");
  await seat.getByRole("button", { name: "I have read version 2" }).click();
  for (const page of [seat, viewer]) {
    await expect(page.getByRole("tabpanel", { name: "Text" }).locator(".markdown")).toHaveText([
      "DIE MIETE IST 950 EURO.",
      "Die Miete ist 950 Euro.",
    ]);
    await expect(page.getByText("END OF VERSION 2, WHICH")).toBeVisible();
  }
  await expectAccessibleAtBothWidths(seat, "seat-translated");

  await seat.getByRole("button", { name: "Approve version 2" }).click();
  await expect(viewer.getByRole("region", { name: "Outcome" })).toContainText("Seller and Buyer APPROVED VERSION 2", {
    ignoreCase: true,
  });
  await ok(buyer.vote("Einig."));
  await expect(owner.getByRole("main")).toContainText("CLOSED BY UNANIMOUS VOTE");
  await expect(lobby.getByRole("region", { name: "In the lobby" })).toContainText("APPROVED VERSION 2");
  await expect(seat.getByRole("region", { name: "Certificate" })).toContainText("GMT+5:30");

  const { jws, text } = await ok(certificate());
  await lobby.goto(`${server.url}/verify`);
  await lobby.getByRole("textbox", { name: "Certificate" }).fill(jws);
  await translate(lobby);
  await lobby.getByRole("textbox", { name: "Text" }).fill(text);
  await lobby.getByRole("button", { name: "Verify" }).click();
  await expect(lobby.getByRole("region", { name: "Result" })).toContainText("Die Miete ist 950 Euro.");
});

test("direction follows most letters, an input method's Enter sends nothing, and times are the reader's", async ({
  page,
  server,
}) => {
  const paragraphs = ["API جاهزة للاستخدام من يوم الاثنين", "שלום is how they greeted us", "# Dana, המחיר הוא 450 לחודש"];
  const room = await openLinkRoom(server, paragraphs.join("\n\n"));
  await watch(page, room.viewerUrl);
  const directionsOf = (all) => all.map((each) => getComputedStyle(each).direction);
  expect(await lineOf(page, 1).locator(".markdown p").evaluateAll(directionsOf)).toEqual(["rtl", "ltr", "rtl"]);
  await expect(page.getByRole("heading", { level: 1 })).toHaveCSS("direction", "rtl");

  const time = lineOf(page, 1).locator("time");
  const inKolkata = new Date(Date.parse(await time.getAttribute("datetime")) + 330 * 60_000);
  await expect(time).toHaveText(inKolkata.toISOString().slice(11, 16));

  const box = page.getByRole("textbox", { name: "Message" });
  await page.getByLabel("Your name").fill("Aiko");
  await box.fill(paragraphs[0]);
  await expect(box).toHaveCSS("direction", "rtl");
  await box.fill("");
  const input = await page.context().newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await box.dispatchEvent("keydown", { key: "Enter", ctrlKey: true, isComposing: true });
  await ok(post(room.viewerUrl, { author: "Other", content: "Meanwhile" }));
  await input.send("Input.insertText", { text: "日本" });
  await box.press("Control+Enter");
  await expect(lineOf(page, 3).locator(".markdown")).toHaveText("日本");
  await expect(lineOf(page, 2)).toContainText("Meanwhile");
});
