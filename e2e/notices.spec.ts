import { pushDevice, startMailServer } from "../server/testing/notices";
import { startReceiver } from "../server/testing/receiver";
import { startServer } from "../server/testing/server";
import { takeLink } from "../server/testing/signers";
import { expectAccessible, expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";

let receiver, mail, server;
test.beforeAll(async () => {
  [receiver, mail] = [await startReceiver(), await startMailServer()];
  server = await startServer({ env: { ...receiver.env, ...mail.env } });
});
test.afterAll(async () => {
  await server.stop();
  receiver.stop();
  mail.stop();
});
test.use({ viewport: { width: 375, height: 800 }, permissions: ["notifications"] });

async function seatWithSettings(page) {
  const post = async (path, data) => (await page.request.post(`${server.url}/api/v1/rooms${path}`, { data })).json();
  const { roomId } = await post("", { name: "The flat" });
  const seatUrl = await takeLink(server, (await post(`/${roomId}/join`, { displayName: "Ann" })).seatUrl);
  await page.goto(seatUrl);
  await buttonOf(page, "Your seat").click();
  return { seatUrl, told: page.getByRole("group", { name: "Being told" }) };
}

test("a person confirms an address, adds a chat, follows its link and unsubscribes", async ({ page }) => {
  const [{ seatUrl, told }, inbox] = [await seatWithSettings(page), receiver.inbox()];
  await buttonOf(told, "In Slack, Discord or ntfy").click();
  await told.getByLabel("Address", { exact: true }).fill(inbox.url);
  await expectAccessible(page, "notices-chat");
  await buttonOf(told, "Tell me there").click();
  await buttonOf(told, "Send a test").click();
  await expect(told).toContainText("Last sent");

  await buttonOf(told, "By e-mail").click();
  await told.getByLabel("Your e-mail address").fill("ann@example.com");
  await buttonOf(told, "Send me a code").click();
  await expect(told).toContainText("We sent you a code");
  await expectAccessibleAtBothWidths(page, "notices-settings");
  const [{ code, unsubscribeUrl }] = mail.mailsTo("ann@example.com");
  await told.getByLabel("Code from the mail").fill(code);
  await buttonOf(told, "Confirm").click();
  await expect(told.getByRole("listitem", { name: "ann@example.com" })).toContainText("Last sent");

  const link = new URL(inbox.received()[0].url, inbox.url).searchParams.get("click");
  await page.goto(link);
  await expect(page).toHaveURL(seatUrl);

  await page.goto(unsubscribeUrl);
  await expectAccessible(page, "notices-unsubscribe");
  await buttonOf(page, "Unsubscribe").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("You are unsubscribed");

  await page.evaluate(() => localStorage.clear());
  await page.goto(link);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("This browser does not know your seat");
});

test("the page registers its worker and subscribes, and the worker shows a push", async ({ page, context }) => {
  const device = pushDevice(receiver.inbox(201));
  // The browser's own push service is out of a test's reach.
  await page.addInitScript((subscription) => {
    let held = null;
    PushManager.prototype.getSubscription = async () => held;
    PushManager.prototype.subscribe = async (options) =>
      (held = { ...subscription, options, toJSON: () => subscription });
  }, device.subscription);
  const { seatUrl, told } = await seatWithSettings(page);
  const devTools = await context.newCDPSession(page);
  const registered = new Promise((resolve) =>
    devTools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => first && resolve(first)),
  );
  await devTools.send("ServiceWorker.enable");
  await buttonOf(told, "On this device").click();
  await buttonOf(told.getByRole("listitem", { name: "This device" }), "Send a test").click();
  await expect.poll(device.notes).toHaveLength(1);

  const { registrationId } = await registered;
  const data = JSON.stringify(device.notes()[0]);
  await devTools.send("ServiceWorker.deliverPushMessage", { origin: server.url, registrationId, data });
  const shown = async () =>
    (await (await navigator.serviceWorker.ready).getNotifications()).map(({ title, data }) => [title, data]);
  await expect.poll(() => page.evaluate(shown)).toEqual([["The flat", seatUrl]]);
});
