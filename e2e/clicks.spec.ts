import { signInAsOwner } from "./support/accounts";
import { expect, test } from "./support/fixtures";
import { buttonOf, switchOf } from "./support/owner";
import { apiOf, join, openLinkRoom, openSeatedRoom } from "./support/rooms";
import { takeSeat } from "./support/seats";

/** Two presses in one place, 200 ms apart. A browser counts the second as 2 for a mouse, and may not for a finger. */
async function pressTwice(page, control, secondCount) {
  await expect(control).toBeEnabled();
  await control.hover();
  await Promise.all([
    page.mouse.down(),
    page.mouse.up(),
    page
      .waitForTimeout(200)
      .then(() =>
        Promise.all([page.mouse.down({ clickCount: secondCount }), page.mouse.up({ clickCount: secondCount })]),
      ),
  ]);
}

function callsTo(page, procedure) {
  const inputs = [];
  page.on("request", (call) => procedure.test(call.url()) && inputs.push(call.postDataJSON()));
  return inputs;
}

for (const secondCount of [2, 1]) {
  test(`a double click flips a button or a switch once, when its second half counts as ${secondCount}`, async ({
    page,
    server,
  }) => {
    const room = await openSeatedRoom(server);
    const calls = callsTo(page, /setPaused/);
    await page.goto(`${room.manageUrl}?tab=controls`);
    await pressTwice(page, buttonOf(page, "Pause"), secondCount);
    await expect(buttonOf(page, "Resume")).toBeEnabled();
    await pressTwice(page, switchOf(page, "Pause the room"), secondCount);
    await expect(buttonOf(page, "Pause")).toBeEnabled();
    await pressTwice(page, page.locator("label", { hasText: "Pause the room" }), secondCount);
    await expect(buttonOf(page, "Resume")).toBeEnabled();
    await expect(switchOf(page, "Pause the room")).toBeEnabled();
    expect(calls.map(({ paused }) => paused)).toEqual([true, false, true]);
  });
}

test("a double click redelivers once, and leaves no error", async ({ page, server, receiver }) => {
  const [room, inbox] = [await openLinkRoom(server), receiver.inbox(503)];
  await fetch(`${room.viewerUrl}/webhooks`, { method: "POST", body: JSON.stringify({ url: inbox.url }) });
  await (await join(server, room, "Reviewer")).say("The canary is red.");
  await page.goto(`${room.manageUrl}?tab=webhooks`);
  const delivery = page.getByRole("listitem", { name: "Message 3" });
  await expect(delivery).toContainText("Retrying");
  inbox.answerWith(200);
  const calls = callsTo(page, /webhooks\.(retry|redeliver)/);
  await pressTwice(page, buttonOf(delivery, "Redeliver"), 2);
  await expect(delivery).toContainText("Delivered");
  await expect(delivery.getByRole("alert")).toBeHidden();
  expect(calls).toHaveLength(1);
});

test("until its script has loaded, a page says so and offers no control that would lose a click", async ({
  page,
  server,
}) => {
  const { organizationId } = await signInAsOwner(page, server);
  const room = await openSeatedRoom(server);
  const { seatUrl } = await takeSeat(server, room, "Tenant");
  const held = [];
  await page.route("**/_next/**/*.js", (route) => void held.push(route));
  const notice = page.getByText("Buttons and fields work once");
  for (const url of [server.url, `${server.url}/dashboard/${organizationId}/members`, seatUrl, room.viewerUrl]) {
    await page.goto(url, { waitUntil: "domcontentloaded" });
    await expect(notice).toHaveCSS("opacity", "1");
    // The account menu is the browser's own popover, which needs no script.
    await expect(page.locator(":enabled:not(fieldset, option, [popovertarget])")).toHaveCount(0);
  }

  held.length = 0;
  await page.goto(room.manageUrl, { waitUntil: "domcontentloaded" });
  await expect(buttonOf(page, "Pause")).toBeDisabled();
  await page.route("**/_next/**/*.js", (route) => route.continue());
  await Promise.all([buttonOf(page, "Pause").click(), ...held.map((route) => route.continue())]);
  await expect.poll(async () => (await apiOf(server).rooms.get.query({ roomId: room.roomId })).paused).toBe(true);
  await expect(notice).toBeHidden();
});
