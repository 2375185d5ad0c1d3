import { expect, test } from "vitest";
import { browser } from "../testing/accounts";
import { ok, outcome, times } from "../testing/http";
import { sitDown } from "../testing/notice-seats";
import { pushDevice } from "../testing/notices";
import { MINUTE, seatedRoom } from "../testing/rooms";
import { useHookedServer } from "../testing/webhooks";

const { server, receiver } = useHookedServer();
const seat = async () => sitDown({ server, receiver }, await seatedRoom(server), "Ann");
const newDevice = () => pushDevice(receiver.inbox(201));
const hasLapsed = ({ subscription }) => ok(browser(server).mutate("notices.hasPushLapsed", subscription));
const renew = (old, current) =>
  outcome(browser(server).mutate("notices.renewPush", { old: old.subscription, current: current.subscription }));
const addressesOf = async ({ channels }) => (await channels()).map(({ address }) => address);

test.each([404, 410])("after a %i, a renewal brings back every seat of that browser", async (status) => {
  const seats = [await seat(), await seat()];
  const [old, current] = [await seats[0].device(), newDevice()];
  await seats[1].device(old);
  expect(await hasLapsed(old)).toBe(false);
  old.answerWith(status);
  await seats[0].ask();
  await expect.poll(seats[0].channels).toEqual([]);
  expect(await hasLapsed(old)).toBe(true);

  expect(await renew(old, current)).toBe("200");
  await server.advanceClock(MINUTE);
  for (const each of seats) await each.ask();
  await expect
    .poll(() =>
      current
        .notes()
        .map(({ link }) => link)
        .sort(),
    )
    .toEqual(seats.map(({ seatUrl }) => seatUrl).sort());
  expect(old.received()).toHaveLength(1);
});

test("a renewal needs the old secret and an allowed host, and brings back nothing that was removed", async () => {
  const ann = await seat();
  const [old, current] = [await ann.device(), newDevice()];
  await renew({ subscription: { ...current.subscription, endpoint: old.url } }, current);
  const barred = { subscription: { ...current.subscription, endpoint: `${server.url}/push` } };
  expect(await renew(old, barred)).toBe("400 destination_refused");
  expect(await addressesOf(ann)).toEqual([old.url]);
  await ok(ann.page("notices.remove", { channelId: (await ann.channels())[0].id }));
  await renew(old, current);
  expect(await ann.channels()).toEqual([]);
});

test("a lapsed channel gives up its place to a new one", async () => {
  const ann = await seat();
  const [lapsed] = await times(6, () => ann.device());
  lapsed.answerWith(410);
  await ann.ask();
  await expect.poll(ann.channels).toHaveLength(5);
  await ann.device();
  expect(await ann.channels()).toHaveLength(6);
});

test("a channel that an earlier release stored can be renewed", async () => {
  const ann = await seat();
  const [old, current] = [await ann.device(), newDevice()];
  await server.restart({
    whileStopped: ({ prisma }) => prisma.webhookEndpoint.updateMany({ data: { subscriptionHash: null } }),
  });
  await renew(old, current);
  expect(await addressesOf(ann)).toEqual([current.url]);
});
