import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { failed, printed, run, SLOW, useCommandLine } from "../server/testing/command-line";
import { upload } from "../server/testing/files";
import { del, get, ok, outcome, post } from "../server/testing/http";
import { DAY, linkRoom, seatedRoom, useServer } from "../server/testing/rooms";
import { deal, signer, takeSeat } from "../server/testing/signers";

const server = useServer();
const parlour = useCommandLine(server);
const at = parlour.pathOf;

/** Has the command keep a seat's token, and gives its `document` commands for that seat. */
async function commandsOf(room, name, { token }) {
  await parlour(["join", room.url, "--as", name, "--token", token]);
  return (command, ...rest) => parlour(["document", command, room.url, "--as", name, ...rest]);
}

async function agree(parties, baseVersion, fields) {
  const { version } = await ok(parties[0].write(baseVersion, fields));
  for (const party of parties) await ok(party.approve(version));
}

test("a room's requirements are given to create, and stated by join, a version and verify", SLOW, async () => {
  expect(await parlour(["create", "Lease", "--require", "notary"])).toMatchObject(failed(1, "require"));
  expect(await parlour(["create", "--link", "--as", "A", "--require", "all_seats", "Hi"])).toMatchObject(
    failed(1, "all_seats"),
  );
  const link = (await parlour(["create", "--link", "--as", "A", "--require", "person", "--json", "Hi"])).json;
  expect(await parlour(["join", link.conversation_url, "--as", "A"])).toMatchObject(printed('requires "person".'));

  const created = await parlour(["create", "Lease", "--seats", "3", "--require", "person,all_seats", "--json"]);
  const id = created.json.conversation_url.split("/").at(-1);
  const room = { id, url: `${server.url}/${id}`, api: `${server.url}/api/v1/rooms/${id}` };
  const seats = [await takeSeat(server, room, "A"), await takeSeat(server, room, "B")];
  expect((await parlour(["join", room.url, "--as", "A", "--token", seats[0].token])).stdout).toMatch(
    /^This room requires "person"\. Only a person approves.*\nThis room requires "all_seats"\. Nothing is agreed/m,
  );
  await agree(
    seats.map(({ person }) => person),
    0,
    "The rent is 900.",
  );
  expect(await parlour(["document", room.url])).toMatchObject(
    printed("Version 1 is not agreed. Nothing is agreed until every seat is taken"),
  );

  const { seatUrl } = await ok(post(`${room.api}/join`, { displayName: "C", voice: "person" }));
  await ok(signer(room, { token: seatUrl.split("/").at(-1) }).approve(1));
  const { files } = (await parlour(["document", "certificate", room.url, "--output", at("lease"), "--json"])).json;
  await parlour(["export", room.url, "--json", "--output", at("lease.json")]);
  const verify = ["verify", files.certificate, "--keys", files.keys, "--export", at("lease.json")];
  expect((await parlour(verify)).stdout).toMatch(
    /"B" approved.*\n {4}The link to this seat's page came through its agent.*\n {2}"C" approved.*\nThe room required "person"\..*\nThe room required "all_seats"\./,
  );
});

test("parties change alone, by name or id, and withdraw says whether it withdrew or declined", SLOW, async () => {
  const room = await seatedRoom(server, { maxParticipants: 3 });
  const [seller, buyer] = [await takeSeat(server, room, "Seller"), await takeSeat(server, room, "Buyer")];
  await takeSeat(server, room, "Broker");
  const asBuyer = await commandsOf(room, "Buyer", buyer);
  await ok(seller.write(0, "Price: 900"));
  await asBuyer("show");
  await asBuyer("edit", "--parties", `${seller.joined.participantId},Buyer`);
  expect(await ok(get(`${room.api}/document`))).toMatchObject({
    version: 2,
    text: "Price: 900",
    parties: [{ name: "Seller" }, { name: "Buyer" }],
  });
  for (const party of [seller, buyer]) await ok(party.approve(2));

  await ok(seller.write(2, "Price: 950"));
  await ok(buyer.approve(3));
  expect(await asBuyer("withdraw", "3")).toMatchObject(printed("You have withdrawn"));
  expect((await asBuyer("withdraw", "3")).stdout).toMatch(
    /^You have declined version 3\.\n[^]* {2}declined: "Buyer"\nVersion 3 is not agreed\. It was declined by "Buyer"\..* stands is version 2\./,
  );
});

test("a party saves its proof after the room is deleted, and gives up its own copy", SLOW, async () => {
  const { room, seller, buyer } = await deal(server);
  const plan = await ok(upload(room.api, "plan.txt", "Two rooms", { token: seller.token }));
  await agree([seller, buyer], 0, { text: "As in the plan.", files: [plan.id] });
  await ok(seller.write(1, "A later draft"));
  const asBuyer = await commandsOf(room, "Buyer", buyer);
  expect(await asBuyer("copy", "--json")).toMatchObject({ code: 1, json: { error: { code: "copy_not_found" } } });
  expect((await asBuyer("show", "--version", "1")).stdout).not.toContain("copy");
  await ok(del(room.manageUrl));

  const { keptUntil } = await ok(get(`${room.api}/copy`, { token: buyer.token }));
  const until = `until ${keptUntil.slice(0, 10)} ${keptUntil.slice(11, 19)} UTC.`;
  expect(await parlour(["document", "certificate", room.url])).toMatchObject(failed(4, "ROOM --as NAME"));
  await server.advanceClock(89 * DAY);
  expect((await asBuyer("show")).stdout).toMatch(new RegExp(`^│ As in the plan\\.\n[^]*${until}\n$`));
  expect(await asBuyer("copy")).toMatchObject(printed(`${until}\nIts versions: 1\n`));
  const { stdout } = await asBuyer("certificate", "--output", at("kept"));
  expect(stdout).toContain(until);
  const [, ...verify] = stdout.trim().split("\n").at(-1).split(" ");
  expect(await parlour(verify)).toMatchObject(printed("Each of those files is as it was approved."));
  expect(await readFile(at(`kept/files/${plan.id}/plan.txt`), "utf8")).toBe("Two rooms");

  expect(await asBuyer("copy", "--give-up")).toMatchObject(printed("You have given up your copy."));
  expect((await asBuyer("certificate", "--json", "--output", at("none"))).json.error.code).toBe("room_not_found");
  await ok(get(`${room.api}/certificate`, { token: seller.token }));
});

test("a link room's name reads its copy with its password, until the operator erases it", SLOW, async () => {
  const room = await linkRoom(server);
  const password = "für Gäste 😀";
  await parlour(["say", room.url, "--as", "Guest", "--name-password", password, "Hello"]);
  const opener = signer(room, { headers: { "x-name-password": "for Opener" } });
  await agree([opener], 0, "Price: 900");
  await parlour(["document", "approve", room.url, "1", "--as", "Guest"]);
  await ok(del(room.manageUrl));

  const save = (folder, ...how) =>
    parlour(["document", "certificate", room.url, "--output", at(folder), "--json", ...how]);
  const kept = { version: 1, kept_until: expect.any(String) };
  expect((await save("guest", "--as", "Guest")).json).toMatchObject(kept);
  expect((await save("opener", "--name-password", "for Opener")).json).toMatchObject(kept);
  expect((await save("stranger", "--name-password", "a guess")).code).toBe(4);

  const erased = await run(process.execPath, ["dist/parlour.mjs", "admin", "delete-room", room.url], server);
  expect(erased).toMatchObject({ code: 0, json: { room_id: room.id, deleted: true } });
  expect((await save("guest", "--as", "Guest")).code).toBe(4);
  expect(await outcome(get(`${room.api}/copy`, { headers: { "x-name-password": "for Opener" } }))).toBe(
    "404 copy_not_found",
  );
});

test("a party that the owner removed still reads what it agreed to", SLOW, async () => {
  const { room, seller, buyer } = await deal(server);
  await agree([seller, buyer], 0, "Price: 900");
  const asBuyer = await commandsOf(room, "Buyer", buyer);
  await ok(del(`${room.manageUrl}/participants/Buyer`));
  expect(await asBuyer("certificate", "--output", at("removed"))).toMatchObject(printed("Saved the certificate"));
  expect(await asBuyer("show")).toMatchObject(printed("│ Price: 900"));
  expect(await asBuyer("copy")).toMatchObject(printed("keeps your copy"));
});
