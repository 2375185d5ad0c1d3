import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useCommandLine } from "../server/testing/command-line";
import { recordOf, REQUEST } from "../server/testing/coordination";
import { del, ok, times } from "../server/testing/http";
import { linkRoom, seatedRoom, useSharedServer } from "../server/testing/rooms";

const server = useSharedServer();
const parlour = useCommandLine(server);
const contents = ({ messages }) => messages.map(({ content }) => content);

/** A room in which `name` has joined by the command line, and has read everything. */
async function roomWith(name) {
  const room = await seatedRoom(server);
  const other = await room.join("Other");
  expect((await parlour(["join", room.url, "--as", name])).code).toBe(0);
  return { ...room, other };
}

test("`rooms` lists what is unread, and `wait --all` tells each room's news and ending once", async () => {
  const [[first, second], link] = [await times(2, () => roomWith("Lead")), await linkRoom(server)];
  await parlour(["say", link.url, "--as", "Lead", "Here too"]);
  const wait = (...more) => parlour(["wait", "--all", "--as", "lead", "--json", ...more]);

  const waiting = wait("--wake", "addressed");
  await second.untilWaiting("Lead");
  await ok(first.other.say("Plain talk"));
  await ok(link.say("Opener", "For you", { to: ["Lead"] }));
  const news = Object.fromEntries((await waiting).json.rooms.map((room) => [room.room_url, contents(room)]));
  expect(news).toEqual({ [first.url]: ["Plain talk"], [link.url]: ["For you"] });

  await times(2, () => ok(second.other.say("More")));
  await ok(del(first.manageUrl));
  expect((await parlour(["rooms", "--as", "Lead", "--json"])).json.rooms).toMatchObject([
    { room_url: second.url, title: "Review", status: "open", unread: 2 },
    { room_url: link.url, unread: 0 },
    { room_url: first.url, error: { code: "room_deleted" } },
  ]);
  const told = (await wait()).json.rooms.map(({ error, messages }) => error?.code ?? messages.length);
  expect(told.sort()).toEqual([2, "room_deleted"]);
  expect(await wait("--timeout", "0.1")).toMatchObject({ code: 3, json: { rooms: [], timed_out: true } });
  expect((await parlour(["wait", "--all", "--as", "Nobody"])).code).toBe(4);
});

test("--exec gets the news on its standard input, and what it fails on stays unread", async () => {
  const room = await roomWith("Worker");
  const file = join(parlour.home, "input");
  const words = '$(echo expanded) `echo too` "; exit 7';
  await ok(room.other.say(words));
  await recordOf(room, room.other).proposed("request.create", { ...REQUEST, owner_label: "Worker" });
  const run = (command, ...more) => parlour(["wait", "--as", "Worker", "--exec", command, "--timeout", "1", ...more]);

  // A reply from within the command reads the room too, and must not use the news up.
  const reply = `"${process.execPath}" dist/parlour.mjs say ${room.url} --as Worker Trying`;
  expect(await run(`${reply}; exit 9`, "--all")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("exit code 9"),
  });
  expect((await run(`cat > "${file}"`, "--all")).code).toBe(0);
  expect(readFileSync(file, "utf8")).toContain(`│ ${words}\n`);
  expect(readFileSync(file, "utf8")).toContain(REQUEST.title);

  await ok(room.other.say("Plain talk"));
  expect((await run("cat", room.url, "--wake", "addressed")).code).toBe(3);
  await ok(room.other.say("For you", { to: ["Worker"] }));
  expect(contents((await run("cat", room.url, "--wake", "addressed", "--json")).json)).toEqual([
    "Plain talk",
    "For you",
  ]);
});

test("an assignment ends a wait once, with or without a token, and a correction is printed with its message", async () => {
  const [seated, link] = [await roomWith("Ann"), await linkRoom(server)];
  await parlour(["say", link.url, "--as", "Ann", "It takes 3 days."]);
  await recordOf(seated, seated.other).proposed("request.create", REQUEST);
  await recordOf(link).proposed("request.create", REQUEST, { actor_label: "Opener" });
  const wait = () => parlour(["wait", "--all", "--as", "Ann", "--wake", "addressed", "--timeout", "1"]);
  const told = (await wait()).stdout + (await wait()).stdout;
  expect(told.match(/For you in the record \(assigned\).*\n│ Load test/g)).toHaveLength(2);
  expect((await wait()).code).toBe(3);

  const target = { type: "message", message_id: "2" };
  await recordOf(link).published("claim.correction", { target, correction_text: "It takes 5." });
  expect((await parlour(["read", link.url])).stdout).toMatch(
    /│ It takes 3 days.\nCorrection by "Ann".*\n│ It takes 5./,
  );
});
