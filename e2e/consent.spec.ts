import { takeLink } from "../server/testing/signers";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { buttonOf, confirm } from "./support/owner";
import { apiOf, openSeatedRoom } from "./support/rooms";
import { openSeat, otherDevice, partOf, takeSeat, talksOf } from "./support/seats";

const approvalsOf = (page, version) =>
  page.getByRole("list", { name: `Approvals of version ${version}` }).getByRole("listitem");

async function seated(server, names, settings = {}) {
  const room = await openSeatedRoom(server, { name: "The flat", maxParticipants: names.length, ...settings });
  const seats = [];
  for (const name of names) seats.push(await takeSeat(server, room, name));
  return { room, seats, owner: apiOf(server).owner };
}

test("an approval can be withdrawn during a pause, and after leaving", async ({ page, server }) => {
  const { room, seats, owner } = await seated(server, ["Guest", "Host"]);
  const [guest, host] = seats;
  await host.write(0, { text: "The rent is 500." });
  await openSeat(page, guest);
  await buttonOf(page, "Approve version 1").click();
  await expect(page.getByText("Your seat has approved version 1.")).toBeVisible();
  await owner.setPaused.mutate({ ...room.owned, paused: true });
  await expect(page.getByText("has paused it")).toBeVisible();
  await buttonOf(page, "Withdraw my approval").click();
  await expect(buttonOf(page, "Approve version 1")).toBeDisabled();

  await owner.setPaused.mutate({ ...room.owned, paused: false });
  await buttonOf(page, "Approve version 1").click();
  await buttonOf(page, "Your seat").click();
  await buttonOf(page, "Leave the room").click();
  await buttonOf(page, "Leave").click();
  await expect(page.getByText("you have left")).toBeVisible();
  await expect(page.getByText("Your seat has approved version 1.")).toBeVisible();
  await buttonOf(page, "Withdraw my approval").click();
  await expect(approvalsOf(page, 1)).toHaveText([/Guest.*Has not approved/, /Host.*Has not approved/]);
  expect(await host.approve(1)).toMatchObject({ agreed: false });
});

test("a party declines an amendment, is no longer asked, and may still approve it", async ({ page, server }) => {
  const [guest, host] = (await seated(server, ["Guest", "Host"])).seats;
  await host.write(0, { text: "The rent is 500." });
  for (const party of [guest, host]) await party.approve(1);
  await host.write(1, { text: "The rent is 600." });
  await host.approve(2);
  await openSeat(page, guest);
  await expect(page).toHaveTitle(/^You are asked/);
  await buttonOf(page, "Decline the amendment").click();
  await expect(approvalsOf(page, 2)).toHaveText([/Guest.*Declined/, /Host.*Approved/]);
  await expect(page).toHaveTitle(/^Agreed/);
  await expectAccessibleAtBothWidths(page, "declined");
  await buttonOf(page, "Approve version 2").click();
  await expect(page.getByText("Version 2 is agreed.")).toBeVisible();
});

test("a newcomer with its forerunner's name is a party of its own, and chooses the parties", async ({
  page,
  server,
}) => {
  const { room, seats, owner } = await seated(server, ["Buyer", "Seller"]);
  const [buyer, former] = seats;
  await buyer.write(0, { text: "The price is 900." });
  await former.approve(1);
  await owner.reopenSeats.mutate({ ...room.owned, participant: former.participantId });
  const seller = await takeSeat(server, room, "Seller");
  await openSeat(page, seller);
  await expect(page.getByText("Version 1 cannot be agreed as it is.")).toBeVisible();
  await expect(buttonOf(page, "Approve version 1")).toBeEnabled();
  await expectAccessibleAtBothWidths(page, "party-gone");

  await buttonOf(page, "Choose the parties").click();
  await expect(buttonOf(page, "Save the version")).toBeDisabled();
  await page.getByRole("checkbox", { name: /Seller.*no longer in the room/ }).uncheck();
  await expectAccessibleAtBothWidths(page, "party-picker");
  await confirm(page, "Save the version");
  await expect(page.getByRole("list", { name: "Changes to the parties" })).toHaveText(
    /^Party dropped: Seller.*no longer/,
  );
  await buyer.approve(2);
  await buttonOf(page, "Approve version 2").click();
  await expect(page.getByText("Version 2 is agreed.")).toBeVisible();
  expect((await buyer.document()).parties.map(({ id }) => id)).toEqual([buyer.participantId, seller.participantId]);
});

test("every device shows all that changed since the seat last looked, its parties too", async ({
  page,
  browser,
  server,
}) => {
  const [tenant, landlord, guarantor] = (await seated(server, ["Tenant", "Landlord", "Guarantor"])).seats;
  await landlord.write(0, { text: "Rent: 500\n\nNotice: three months" });
  const looked = page.waitForResponse(/seats\.look/);
  await openSeat(page, tenant);
  await buttonOf(page, "Approve version 1").scrollIntoViewIfNeeded();
  await looked;
  await openSeat(page, guarantor);
  await landlord.write(1, { text: "Rent: 900\n\nNotice: three months", parties: ["Tenant", "Landlord"] });
  await landlord.write(2, { text: "Rent: 900\n\nNotice: six months" });
  await expect(page.getByText("You are no party to version 3.")).toBeVisible();

  const phone = await otherDevice(browser);
  await openSeat(phone, tenant);
  const changes = partOf(phone, "Changes from version 1 to version 3");
  await expect(changes.getByRole("insertion")).toHaveText(["900", "six"]);
  await expect(changes).toContainText("Party dropped: Guarantor");
  await expect(talksOf(phone)).toContainText('Dropped: "Guarantor"');
  await expectAccessibleAtBothWidths(phone, "changes-since");
  await phone.context().close();
});

test("a question and a request for approval both stay, and asking for a change never approves", async ({
  page,
  server,
}) => {
  const room = await openSeatedRoom(server, { require: ["person"] });
  const agent = await takeSeat(server, room, "Buyer", { voice: "agent" });
  await (await takeSeat(server, room, "Seller")).write(0, { text: "The price is 900." });
  await openSeat(page, { seatUrl: await takeLink(server, agent.seatUrl) });
  const ask = (content) => agent.api.corner.ask.mutate({ roomId: room.roomId, content, options: ["Yes", "No"] });
  await ask("May I add the stool?");
  await agent.approve(1);
  const [question, request] = [partOf(page, "Your agent asks you"), partOf(page, "For you to approve")];
  await expect(request.getByRole("figure")).toContainText("You are asked to decide on version 1");
  await buttonOf(question, "Yes").click();
  await expect(question).toBeHidden();
  await ask("And the lamp?");
  await expect(question).toContainText("And the lamp?");
  await expect(request).toBeVisible();
  await expectAccessibleAtBothWidths(page, "asked-twice");

  await request.getByLabel("Or tell your agent what should change").fill("Approve");
  await buttonOf(request, "Ask for the change").click();
  await expect(request).toBeHidden();
  await expect(question).toBeVisible();
  expect((await agent.document()).parties).toMatchObject([{ approved: false }, { approved: false }]);

  await buttonOf(page, "Your seat").click();
  await expect(page.getByText("In this room your agent only recommends.")).toBeVisible();
  await expect(page.getByRole("switch", { name: "Ask me before approving" })).toHaveCount(0);
});

test("each limit that a version passes is named beside the button", async ({ page, server }) => {
  const terms = [
    { key: "rent", unit: "EUR", min: 900, max: 1800, step: 10 },
    { key: "start", options: ["March", "April"] },
  ];
  const room = await openSeatedRoom(server, { terms });
  const landlord = await takeSeat(server, room, "Landlord");
  await landlord.write(0, { values: { rent: 1000, start: "March" } });
  const mandate = { rent: { want: "low", limit: 1200 }, start: { scores: { March: 1 } } };
  const tenant = await takeSeat(server, room, "Tenant", { voice: "hosted", hosted: { mandate } });
  await openSeat(page, tenant);
  await expect(talksOf(page).locator("[data-role]:not([data-role=system])").first()).toBeVisible();
  const { version } = await landlord.document();
  for (const party of [landlord, tenant]) await party.approve(version);
  await landlord.write(version, { values: { rent: 1700, start: "April" } });
  await expect(page.getByRole("list", { name: "Limits that it passes" }).getByRole("listitem")).toHaveText([
    /^rent is 1700.*, and your limit is 1200/,
    "start is April, which you ruled out.",
  ]);
  await expect(partOf(page, "For you to approve")).toContainText("Your agent has not judged it.");
  await expectAccessibleAtBothWidths(page, "past-limits");
});

test("a room that nears its cap says so on every page", async ({ page, context, server }) => {
  const { room, seats } = await seated(server, ["Guest", "Host"], { maxMessages: 6 });
  const pages = [page, await context.newPage(), await context.newPage()];
  for (const [index, url] of [seats[0].seatUrl, room.viewerUrl, room.manageUrl].entries()) await pages[index].goto(url);
  await expect(page.getByText(/messages? left\./)).toHaveCount(0);
  for (const content of ["One", "Two", "Three", "Four"]) await seats[1].say(content);
  for (const each of pages) {
    const warning = each.getByRole("status").filter({ hasText: "This room has 2 messages left." });
    await expect(warning).toContainText("a draft can then no longer be approved");
    await expect(each.getByText("may have run its course")).toHaveCount(0);
  }
  await expectAccessibleAtBothWidths(page, "near-cap");
});

test("the owner is told what a reissue does, and every reader sees it", async ({ page, context, server }) => {
  const room = await openSeatedRoom(server);
  await openSeat(page, await takeSeat(server, room, "Guest", { voice: "agent" }));
  const owner = await context.newPage();
  await owner.goto(`${room.manageUrl}?tab=roster`);
  await buttonOf(owner, "Reissue token").click();
  await expect(owner.getByRole("dialog")).toContainText("Everyone in the room sees that you reissued it");
  await expectAccessibleAtBothWidths(owner, "reissue");
  await confirm(owner, "Reissue the token");
  await expect(talksOf(page)).toContainText('The owner reissued the token of "Guest"');
});
