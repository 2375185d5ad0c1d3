import { expect, test } from "vitest";
import { get, ok, outcome, post, times } from "../testing/http";
import { listenToSocket } from "../testing/listeners";
import { linkRoom, MINUTE, seatedRoom, useServer } from "../testing/rooms";

const server = useServer({ env: { RATE_LIMITS: "on", TRUST_PROXY: "on" } });
const from = (address) => ({ headers: { "x-forwarded-for": address } });
const count = (outcomes, wanted) => outcomes.filter((each) => each === wanted).length;

test(
  "guessing a room's password is throttled, in parallel too, and for that client alone",
  { tags: "postgres" },
  async () => {
    const room = await seatedRoom(server, { password: "right" });
    const join = (password, address) => post(`${room.api}/join`, { displayName: address, password }, from(address));
    const outcomes = await times(25, (index) => outcome(join(`wrong ${index}`, "192.0.2.1")));
    expect([count(outcomes, "401 wrong_password"), count(outcomes, "429 too_many_guesses")]).toEqual([10, 15]);

    const { body, headers } = await join("right", "192.0.2.1");
    expect(body.error.code).toBe("too_many_guesses");
    expect(headers.get("retry-after")).toBe(String(body.error.retryAfterSeconds));
    expect(await outcome(join("right", "192.0.2.2"))).toBe("201");
    await server.advanceClock(MINUTE);
    expect(await outcome(join("right", "192.0.2.1"))).toBe("201");
  },
);

test(
  "guessing a name's password is throttled under either label, and right ones cost nothing",
  { tags: "postgres" },
  async () => {
    const room = await linkRoom(server);
    expect(count(await times(30, () => outcome(room.say("Opener", "Mine"))), "201")).toBe(30);
    const guess = (index) => room.say(`Alias ${index}`, "Forged", { display_name: "OPENER" });
    expect(count(await times(15, (index) => outcome(guess(index))), "429 too_many_guesses")).toBe(5);
    expect(await outcome(room.say("Bystander", "Unaffected"))).toBe("201");
  },
);

test("new rooms are limited per client, by the address that our proxy saw", async () => {
  const create = (address) => outcome(post(`${server.url}/`, { author: "A", content: "Hi" }, from(address)));
  const outcomes = await times(305, (index) => create(`203.0.113.${index % 250}, 2001:db8::${index}`));
  expect([count(outcomes, "201"), count(outcomes, "429 rate_limited")]).toEqual([300, 5]);
  expect(await create("2001:db8:1::1")).toBe("201");
});

test("a link holds 50 sockets, and one that closes frees its place", async () => {
  const room = await linkRoom(server);
  const [first] = await times(50, () => listenToSocket(`${room.url}/live`));
  const refused = await listenToSocket(`${room.url}/live`);
  expect([refused.status, refused.body.error.code]).toEqual([503, "service_unavailable"]);
  first.socket.close();
  await expect.poll(async () => (await listenToSocket(`${room.url}/live`)).status).toBe(101);
});

test("links follow the proxy's headers, and never hold what a shell would run", async () => {
  const room = await linkRoom(server);
  const urlBehind = async (host) =>
    (await ok(get(room.url, { headers: { "x-forwarded-proto": "https", "x-forwarded-host": host } }))).conversation_url;
  expect(await urlBehind("parlour.example")).toBe(`https://parlour.example/${room.id}`);
  expect(await urlBehind("$(id).example")).not.toContain("$");
});
