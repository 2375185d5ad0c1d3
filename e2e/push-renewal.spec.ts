import { pushDevice } from "../server/testing/notices";
import { takeLink } from "../server/testing/signers";
import { expect, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";

test.use({ permissions: ["notifications"] });

/** Stands in for the browser's push service, which is out of a test's reach. It hands out these, one after another. */
function offerSubscriptions(subscriptions) {
  PushManager.prototype.getSubscription = async () => {
    if (!localStorage.pushKey) return null;
    const subscription = subscriptions[localStorage.pushCount - 1];
    const options = { applicationServerKey: JSON.parse(localStorage.pushKey) };
    return {
      ...subscription,
      options,
      toJSON: () => subscription,
      unsubscribe: async () => delete localStorage.pushKey,
    };
  };
  PushManager.prototype.subscribe = function ({ applicationServerKey }) {
    if (!localStorage.pushKey) localStorage.pushCount = Number(localStorage.pushCount ?? 0) + 1;
    localStorage.pushKey = JSON.stringify([...applicationServerKey]);
    return this.getSubscription();
  };
}

test("a subscription is renewed when the push service drops it, the browser loses it, or the worker is told", async ({
  page,
  context,
  server,
  receiver,
}) => {
  const devices = [410, 201, 201, 201].map((status) => pushDevice(receiver.inbox(status)));
  await page.addInitScript(
    offerSubscriptions,
    devices.map(({ subscription }) => subscription),
  );
  const post = async (path, data) => (await page.request.post(`${server.url}/api/v1/rooms${path}`, { data })).json();
  const { roomId } = await post("", { name: "The flat" });
  await page.goto(await takeLink(server, (await post(`/${roomId}/join`, { displayName: "Ann" })).seatUrl));
  const sendTest = buttonOf(page.getByRole("listitem", { name: "This device" }), "Send a test");
  async function expectRenewedAtNextVisit(device) {
    await Promise.all([page.waitForResponse(/notices\.renewPush/), page.reload()]);
    await buttonOf(page, "Your seat").click();
    await sendTest.click();
    await expect.poll(device.notes).toHaveLength(1);
    await expect(page.getByRole("listitem", { name: "This device" })).toContainText("Last sent");
  }

  await buttonOf(page, "Your seat").click();
  await buttonOf(page, "On this device").click();
  await sendTest.click();
  await expect(buttonOf(page, "On this device")).toBeVisible();
  await expectRenewedAtNextVisit(devices[1]);

  await page.evaluate(() => delete localStorage.pushKey);
  await expectRenewedAtNextVisit(devices[2]);

  await context.serviceWorkers()[0].evaluate(async (subscription) => {
    PushManager.prototype.subscribe = async () => subscription;
    // The browser takes `waitUntil` only on an event of its own.
    await new Promise((waitUntil) =>
      self.dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil })),
    );
  }, devices[3].subscription);
  await sendTest.click();
  await expect.poll(devices[3].notes).toHaveLength(1);
});
