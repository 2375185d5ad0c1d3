import { afterAll, expect, onTestFinished, test } from "vitest";
import { useCommandLine } from "../testing/command-line";
import { useHostedServer } from "../testing/hosted";
import { get, ok, outcome, post, times, withKey } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { sitDown } from "../testing/notice-seats";
import { startReceiver } from "../testing/receiver";
import { linkRoom, MINUTE, seatedRoom } from "../testing/rooms";
import { hostedSeat } from "../testing/seats";
import { onPostgres, startServer } from "../testing/server";
import { deal, takeSeat } from "../testing/signers";

let receiver;
const { server, app, open } = useHostedServer(async () => (receiver = await startReceiver()).env);
const parlour = useCommandLine(server);
afterAll(() => receiver?.stop());

const HOUR = 60 * MINUTE;
const CLOSED = "409 room_closed";

/** By the server's clock, which these tests move. */
async function inAnHour() {
  return new Date(Date.parse((await seatedRoom(server)).created.createdAt) + HOUR).toISOString();
}

test("every door takes a deadline, and the invite and the export state it", async () => {
  const [written, deadline] = ["2099-07-01 17:00 Europe/Paris", "2099-07-01T15:00:00.000Z"];
  const seated = await seatedRoom(server, { deadline: written });
  expect(seated.created).toMatchObject({ deadline, invite: expect.stringContaining(`It closes at ${deadline}`) });
  expect(seated.created.notice).toBeUndefined();
  expect((await ok(get(`${seated.url}/export.json`))).room.deadline).toBe(deadline);
  expect((await get(`${seated.url}/export.md`)).text).toContain(deadline);

  const mcp = await connectMcp(server);
  const urls = [
    (await linkRoom(server, { deadline: written })).url,
    (await mcp.use("create_room", { name: "A", deadline: written })).conversation_url,
    (await parlour(["create", "A", "--deadline", written, "--json"])).json.conversation_url,
    (await parlour(["create", "Hi", "--link", "--as", "A", "--deadline", written, "--json"])).json.conversation_url,
  ];
  for (const url of urls) expect((await ok(get(url))).deadline).toBe(deadline);
});

test("a deadline with no zone or in the past is refused, but a retry is still replayed after it", async () => {
  const create = (deadline, options) => post(`${server.url}/api/v1/rooms`, { name: "A", deadline }, options);
  expect((await create("2099-07-01T17:00")).body.error).toMatchObject({
    field: "deadline",
    message: expect.stringContaining("no time zone"),
  });
  expect((await create("2020-07-01T17:00Z")).body.error.message).toContain("is in the past");
  const [deadline, key] = [await inAnHour(), withKey(crypto.randomUUID())];
  const { roomId } = await ok(create(deadline, key));
  await server.advanceClock(HOUR);
  expect((await ok(create(deadline, key))).roomId).toBe(roomId);
});

test("agents and people are warned, and then the room closes, which waits and webhooks hear", async () => {
  const deadline = await inAnHour();
  const room = await seatedRoom(server, { deadline });
  const [person, agent] = [await sitDown({ server, receiver }, room, "A"), await room.join("B")];
  const [device, inbox] = [await person.device(), receiver.inbox()];
  await ok(post(`${room.manageUrl}/webhooks`, { url: inbox.url, events: ["room.closed"] }));

  await server.advanceClock(50 * MINUTE);
  const warning = expect.stringMatching(/closes( for good)? in about (9|10) minutes/);
  await expect.poll(device.texts).toEqual([warning]);
  for (const reply of [agent.read(""), agent.say("Hello"), get(room.url), get(room.api)])
    expect((await ok(reply)).notice).toEqual(warning);

  const waiting = agent.read("since=3&wait=50");
  await room.untilWaiting("B");
  await server.advanceClock(10 * MINUTE);
  expect(await ok(waiting)).toMatchObject({ roomStatus: "closed", messages: [{ data: { reason: "deadline" } }] });
  expect(await room.view()).toMatchObject({ closedReason: "deadline", closedAt: deadline });
  await expect.poll(device.texts).toEqual([warning, expect.stringContaining("closed at its deadline")]);
  await expect.poll(() => inbox.received().map(({ json }) => json.data.reason)).toEqual(["deadline"]);
});

test("calls that race the job are refused from the instant of the deadline", async () => {
  const { room, seller, buyer } = await deal(server, { deadline: await inAnHour(), maxParticipants: 3 });
  await ok(seller.write(0, "A text"));
  await ok(seller.approve(1));
  await server.advanceClock(HOUR);
  const calls = [
    () => buyer.approve(1),
    () => buyer.person.approve(1),
    () => buyer.say("Just in time?"),
    () => buyer.write(1, "Another"),
    () => post(`${room.manageUrl}/messages`, { content: "As the owner" }),
    () => post(`${room.api}/join`, { displayName: "Late" }),
  ];
  expect(await times(calls.length, (index) => outcome(calls[index]()))).toEqual(calls.map(() => CLOSED));
  expect((await room.log()).slice(4).map(({ event }) => event)).toEqual(["closed"]);
  expect(await room.view()).toMatchObject({ closedReason: "deadline", agreedBy: [] });
});

test("a paused room closes too, after a restart, and what was agreed stands", async () => {
  const { room, seller, buyer, certificate } = await deal(server, { deadline: await inAnHour() });
  await ok(seller.write(0, "A text"));
  for (const party of [seller, buyer]) await ok(party.approve(1));
  await ok(post(`${room.manageUrl}/pause`));
  await server.restart({ signal: "SIGKILL" });
  await server.advanceClock(HOUR);
  await expect.poll(room.view).toMatchObject({ closedReason: "deadline", paused: false, agreedVersion: 1 });
  await ok(certificate());
});

test("an app's room closes, and the model's call is dropped", async () => {
  const inbox = receiver.inbox();
  await ok(app.post("/webhook", { url: inbox.url }));
  const deadline = await inAnHour();
  const room = await open({ deadline });
  const call = await room.buyer.thinking();
  expect(call.room.minutes_until_the_room_closes).toBe(59);
  await server.advanceClock(HOUR);
  expect(await room.settled()).toMatchObject({
    status: "closed",
    closed_reason: "deadline",
    deadline,
    pending_call: null,
  });
  await expect.poll(() => call.state).toBe("dropped");
  await expect
    .poll(() => inbox.received().map(({ json }) => json.data))
    .toMatchObject([{ status: "closed", closed_reason: "deadline" }]);
});

test("a bargainer concedes more when the deadline is near", async () => {
  const terms = [{ key: "rent", min: 900, max: 1800, step: 10 }];
  const mandate = { rent: { want: "low", target: 1000, limit: 1500 } };
  async function secondOfferAfter(minutes) {
    const room = await seatedRoom(server, { terms, deadline: await inAnHour() });
    const landlord = await takeSeat(server, room, "Landlord");
    await ok(landlord.write(0, { values: { rent: 1800 } }));
    const page = await hostedSeat(server, room, "Tenant", { mandate });
    await page.until(({ document }) => document.version === 2);
    await server.advanceClock(minutes * MINUTE);
    await ok(landlord.write(2, { values: { rent: 1750 } }));
    return (await page.until(({ document }) => document.version === 4)).document.values.rent;
  }
  expect(await secondOfferAfter(58)).toBeGreaterThan(await secondOfferAfter(1));
});

test.runIf(onPostgres)("another instance closes the room when the one that made it is gone", async () => {
  const first = await startServer();
  const second = await startServer({ alongside: first });
  onTestFinished(async () => {
    await second.stop();
    await first.stop();
  });
  const { id } = await seatedRoom(first, { deadline: new Date(Date.now() + HOUR).toISOString() });
  await first.halt("SIGKILL");
  await second.advanceClock(HOUR + MINUTE);
  const { messages } = await ok(get(`${second.url}/api/v1/rooms/${id}/messages?wait=25`));
  expect(messages).toMatchObject([{ event: "closed", data: { reason: "deadline" } }]);
});
