import { readFile } from "node:fs/promises";
import { decisionBy, recordOf } from "../server/testing/coordination";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { buttonOf, openTab } from "./support/owner";
import { apiOf, join, openLinkRoom, openSeatedRoom } from "./support/rooms";
import { transcriptOf, watch } from "./support/viewer";

const TERMS = [
  { key: "rent", unit: "EUR", min: 900, max: 1800, step: 10 },
  { key: "start", options: ["1 March", "15 March", "1 April"] },
];
const LEASE = [
  "# Lease of 14 Mill Lane",
  "The landlord lets the flat on the second floor, with its cellar, to the tenant as a private home.",
  "1. The rent is **{{rent}} EUR** a month, due on the first working day.\r\n2. The lease starts on {{start}}.",
  "## Deposit",
  "The deposit is held in a separate account, and returned within 30 days of the keys.",
  "## Notice",
  "Either side may end the lease in writing, with three months’ notice.\r\n",
].join("\r\n\r\n");

const regionOf = (page, name) => page.getByRole("region", { name, exact: true });

async function party(server, { roomId }, displayName) {
  const { participantToken } = await apiOf(server).rooms.join.mutate({ roomId, displayName });
  const { documents, messages, rooms } = apiOf(server, participantToken);
  return {
    say: (content) => messages.post.mutate({ roomId, content }),
    write: (baseVersion, fields) => documents.write.mutate({ roomId, baseVersion, ...fields }),
    approve: (version) => documents.approve.mutate({ roomId, version }),
    vote: (summary) => rooms.vote.mutate({ roomId, summary }),
  };
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), buttonOf(page, name).click()]);
  return readFile(await file.path());
}

/** With SCREENSHOT_DIR set, the PDF is saved there too, to be looked at. */
async function onPaper(page, name, check) {
  await page.emulateMedia({ media: "print" });
  await check();
  if (process.env.SCREENSHOT_DIR) await page.pdf({ path: `${process.env.SCREENSHOT_DIR}/${name}.pdf`, format: "A4" });
  await page.emulateMedia({ media: null });
}

test.describe.configure({ timeout: 240_000 });
test.use({ viewport: { width: 1440, height: 900 } });

test("one side's summary is never called an agreement", async ({ page, server }) => {
  const rooms = [];
  for (const name of ["Left", "No deal", "Silent"]) {
    const room = await openSeatedRoom(server, { name: `Sale: ${name}`, listed: true });
    rooms.push({ room, seller: await join(server, room, "Seller"), buyer: await join(server, room, "Buyer") });
  }
  await server.advanceClock(61_000);
  await Promise.all([rooms[0].buyer.leave(), rooms[1].buyer.vote("No deal"), rooms[2].buyer.vote(undefined)]);

  for (const { room, seller } of rooms) {
    await seller.vote("The buyer pays **5,000**");
    await page.goto(room.viewerUrl);
    const outcome = regionOf(page, "Outcome");
    await expect(outcome.getByRole("heading")).toHaveText("The room closed without an agreement");
    await expect(outcome.getByRole("figure")).toHaveText(/In the words of Seller.*The buyer pays 5,000/);
    expect(await page.locator("body").innerText()).not.toMatch(/agreed|\*\*/i);
  }
  await expectAccessibleAtBothWidths(page, "no-agreement");

  await page.goto(server.url);
  const entry = regionOf(page, "In the lobby").getByRole("listitem").filter({ hasText: "Sale:" });
  await expect(entry).toHaveText(Array(3).fill(/without an agreement\. In the words of Seller:.*Closed/));
  await expect(entry.getByText(/agreed/i)).toHaveCount(0);
});

test("a summary that everyone voted for is their own words, and no agreement", async ({ page, server }) => {
  const room = await openSeatedRoom(server);
  const voters = [await join(server, room, "Seller"), await join(server, room, "Buyer")];
  await server.advanceClock(61_000);
  for (const voter of voters) await voter.vote("We drop it");
  await page.goto(room.viewerUrl);
  const outcome = regionOf(page, "Outcome");
  await expect(outcome.getByRole("heading")).toHaveText("The room closed without an agreement");
  await expect(outcome.getByRole("figure")).toHaveText(/In the words of Seller and Buyer.*We drop it/);
  expect(await page.locator("body").innerText()).not.toMatch(/agreed/i);
  await expectAccessibleAtBothWidths(page, "closed-by-vote");
});

test("a lease is drafted beside the talk, compared, agreed, printed and verified", async ({ page, server }) => {
  const room = await openSeatedRoom(server, { name: "The flat on Mill Lane", terms: TERMS });
  const [landlord, tenant] = [await party(server, room, "Landlord"), await party(server, room, "Tenant")];
  await watch(page, room.viewerUrl);
  const document = regionOf(page, "Document");
  const standing = document.getByRole("status");

  await test.step("each version appears beside the talk, with who has approved it", async () => {
    await landlord.say("Here is my draft. The flat is free from March.");
    const { sha256 } = await landlord.write(0, { text: LEASE, values: { rent: 1500, start: "1 March" } });
    await expect(document).toContainText("The rent is 1500 EUR a month");
    await expect(transcriptOf(page)).toContainText(sha256);
    await tenant.write(1, { values: { rent: 1200, start: "1 April" } });
    await landlord.write(2, { values: { rent: 1400, start: "15 March" } });
    await tenant.say("I can meet you at 1350 if the deposit comes back sooner.");
    const edits = [{ old: "30 days", new: "14 days" }];
    await tenant.write(3, { edits, values: { rent: 1350, start: "15 March" }, note: "A quicker deposit" });
    await tenant.approve(4);
    await expect(document.getByRole("list", { name: "Approvals of version 4" }).getByRole("listitem")).toHaveText([
      "Landlord Has not approved",
      "Tenant Approved",
    ]);
    const [talk, text] = [await transcriptOf(page).boundingBox(), await document.boundingBox()];
    expect([text.x > talk.x + talk.width, text.width > 600]).toEqual([true, true]);
    await expect(document.getByRole("img", { name: "Offers for rent" })).toHaveAccessibleName(
      /Landlord began at 1500 EUR and is at 1400 EUR\. Tenant began at 1200 EUR and is at 1350 EUR/,
    );
    await expect(page.getByText("Agreed", { exact: true })).toHaveCount(0);
    await onPaper(page, "draft", () => expect(document.getByText("Version 4 is not agreed.")).toBeVisible());
  });

  await test.step("any two versions are compared word by word", async () => {
    await openTab(page, "Changes");
    await expect(document.getByRole("deletion")).toHaveText(["**1400", "30"]);
    await document.getByLabel("Compare with").selectOption("1");
    await expect(document.getByRole("insertion")).toHaveText(["**1350", "15", "14"]);
    await expectAccessibleAtBothWidths(page, "changes");
    await openTab(page, "Text");
  });

  await test.step("it is agreed while the room is open, and stands beside an amendment", async () => {
    await landlord.approve(4);
    await expect(regionOf(page, "Outcome")).toContainText("Landlord and Tenant approved version 4");
    for (const badge of ["Agreed", "Open"]) await expect(page.getByText(badge, { exact: true })).toBeVisible();
    await landlord.write(4, {
      edits: [{ old: "three", new: "th\u200Bree" }],
      values: { rent: 1350, start: "15 March" },
    });
    await expect(standing).toContainText("Version 5 is not agreed. It is an amendment. Version 4 is agreed");
    await expect(document).toContainText("th⟦U+200B⟧ree");
    await buttonOf(document, "Read version 4").click();
    await expect(regionOf(page, "Certificate")).toContainText("the seat's token");
    await onPaper(page, "agreed", async () => {
      await expect(regionOf(page, "Certificate")).toBeVisible();
      await expect(transcriptOf(page)).toBeHidden();
    });
  });

  await test.step("a phone has the document in front of the talk", async () => {
    await page.setViewportSize({ width: 375, height: 800 });
    await expect(document).toBeHidden();
    await buttonOf(page, "Read the document").click();
    await expect(standing).toBeInViewport();
    await page.setViewportSize({ width: 1440, height: 900 });
    await expectAccessibleAtBothWidths(page, "agreed");
  });

  await test.step("once the room closes, the agreement is that version and not the summary", async () => {
    await server.advanceClock(61_000);
    for (const each of [landlord, tenant]) await each.vote("The rent is 900.");
    await page.goto(room.manageUrl);
    await expect(regionOf(page, "Outcome")).toContainText("approved version 4");
    await expect(regionOf(page, "Outcome")).not.toContainText("voted for these words");
    await buttonOf(page, "Read the document").click();
    await expect(standing).toContainText("Version 4 is agreed.");
  });

  const [jws, text] = [
    await download(page, "Download the certificate"),
    await download(page, "Download the exact text"),
  ];
  await page.getByRole("link", { name: "Verify them" }).click();
  await expect(buttonOf(page, "Verify")).toBeEnabled();
  const result = regionOf(page, "Result");
  const choose = (noun, buffer) =>
    page.getByLabel(`Choose a file for the ${noun}`).setInputFiles({ name: noun, mimeType: "text/plain", buffer });
  async function expectVerdict(words) {
    await expect(result).toBeHidden();
    await buttonOf(page, "Verify").click();
    await expect(result).toContainText(words);
  }

  await test.step("the files verify, and a changed byte in either does not", async () => {
    await page.getByLabel("Certificate", { exact: true }).fill(String(jws));
    await page.getByLabel("Text", { exact: true }).fill(String(text));
    await expectVerdict("Its lines end in LF, and the certified text’s end in CRLF.");
    await choose("text", text);
    await expectVerdict("Landlord and Tenant approved exactly this text");
    await expectAccessibleAtBothWidths(page, "verified");
    await choose("text", Buffer.from(String(text).replace("1350", "1850")));
    await expectVerdict("it is for another text");
    await choose("text", text);
    await choose(
      "certificate",
      jws.map((byte, index) => (index === jws.length - 9 ? (byte === 65 ? 66 : 65) : byte)),
    );
    await expectVerdict("the certificate was changed");

    await choose("certificate", jws);
    await page.getByText("Another server signed it").click();
    await page.getByLabel("Keys (JWKS)").fill('{"keys": []}');
    await expectVerdict("None of these keys signed it");
    await page.getByLabel("Keys (JWKS)").fill(await (await fetch(`${server.url}/.well-known/jwks.json`)).text());
    await expectVerdict("the keys that you gave");
  });

  await test.step("a browser without WebCrypto is told why", async () => {
    await page.addInitScript(() => Reflect.deleteProperty(Crypto.prototype, "subtle"));
    await page.reload();
    await expect(page.getByText("only over HTTPS or on localhost")).toBeVisible();
    await expect(buttonOf(page, "Verify")).toBeDisabled();
    expect((await fetch(`${server.url}/verify`)).headers.get("content-type")).toContain("text/html");
  });
});

test("a refusal that the owner cites is shown as the owner's word, with a warning", async ({ page, server }) => {
  const room = await openLinkRoom(server, "I do **NOT** approve");
  const record = recordOf({ url: room.viewerUrl, manageUrl: room.manageUrl });
  await record.proposed("decision.proposal", decisionBy("Release agent"));
  await page.goto(`${room.manageUrl}?tab=coordination`);
  await buttonOf(page, "Accept…").click();
  await page.getByRole("radio", { name: "Line 1" }).check();
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText(/before these words were proposed.*NOT/);
  await expectAccessibleAtBothWidths(page, "attest");
  await page.getByRole("checkbox").check();
  await buttonOf(page, "Accept the decision").click();
  await expect(page.getByRole("dialog")).toBeHidden();

  await watch(page, room.viewerUrl);
  await expect(page).toHaveTitle("I do NOT approve · Parlour");
  const decision = page.getByRole("article", { name: "Release", exact: true });
  await expect(decision).toHaveText(/Attested by the owner.*attests.*NOT.*older than this revision/);
  await expect(decision).not.toContainText("Approved by");
  await expectAccessibleAtBothWidths(page, "attestation");
});
