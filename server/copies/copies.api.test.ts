import { beforeAll, describe, expect, test } from "vitest";
import { browser, colleague, organization, person, tokenFor } from "../testing/accounts";
import { claim } from "../testing/claims";
import { download, upload } from "../testing/files";
import { del, get, ok, outcome, post } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { DAY, linkRoom, seatedRoom, useServer } from "../testing/rooms";
import { deal, holderOf, signer, takeSeat } from "../testing/signers";
import { admin } from "../testing/upgrade/client";

const server = useServer({ env: { SIGNUP: "open" } });
let team;
beforeAll(async () => void (team = await organization(server)));

const TEXT = "The buyer pays 5,000.";

/** Version 1 is agreed, with a file. Version 2 is not, and a message has another file. */
async function agreed() {
  const made = await deal(server);
  const { room, seller, buyer } = made;
  const [file, other] = await Promise.all(
    ["The plan", "A remark"].map((text) => ok(upload(room.api, "a.txt", text, { token: seller.token }))),
  );
  await ok(seller.say("Small talk", { files: [other.id] }));
  await ok(seller.write(0, { text: TEXT, files: [file.id] }));
  await ok(buyer.approve(1));
  const { certificate: jws } = await ok(seller.approve(1));
  await ok(seller.write(1, "An amendment"));
  return { ...made, file, other, jws };
}

const certificateOf = (room, token) => get(`${room.api}/certificate`, { token });
const giveUp = (room, token) => del(`${room.api}/copy`, { token });
const copyOnPage = (key) => browser(server).query("copies.open", {}, { authorization: `Bearer ${key}` });

async function rowsOf(room, file) {
  let rows;
  await server.restart({
    async whileStopped({ prisma }) {
      const where = { roomId: room.id };
      const counts = [prisma.copy.count({ where }), prisma.keptVersion.count({ where })];
      rows = await Promise.all([...counts, prisma.fileChunk.count({ where: { fileId: file.id } })]);
    },
  });
  return rows;
}

const membersOnly = async (room) => {
  await ok(claim(room, team.token));
  await ok(post(`${room.url}/manage/access`, { members_only: true }, { token: team.token }));
};

const OWNERS_ACTS = {
  "deletes the room": (room) => ok(del(room.manageUrl)),
  "claims it and revokes its links": (room) => ok(claim(room, team.token, { revoke_links: true })),
  async "removes the guest from a members-only room"(room) {
    await membersOnly(room);
    await ok(del(`${room.url}/manage/participants/Buyer`, { token: team.token }));
  },
  async "replaces the guest, and then deletes the room"(room) {
    await ok(post(`${room.manageUrl}/seats/reopen`, { participant: "Buyer" }));
    await ok(del(room.manageUrl));
  },
  async "reissues the guest's token, and then deletes the room"(room) {
    await ok(post(`${room.manageUrl}/participants/Buyer/token`, {}));
    await ok(del(room.manageUrl));
  },
};

test.each(Object.keys(OWNERS_ACTS))(
  "the guest keeps its proof, and nothing else, when the owner %s",
  { tags: "postgres" },
  async (act) => {
    const { room, buyer, file, other, jws } = await agreed();
    await OWNERS_ACTS[act](room);
    for (const token of [buyer.token, buyer.person.token]) {
      const read = (path) => get(room.api + path, { token });
      const { keptUntil, ...proof } = await ok(read("/certificate"));
      expect(proof).toEqual({ jws, text: TEXT });
      expect(Math.round((Date.parse(keptUntil) - server.now()) / DAY)).toBe(90);
      expect(await ok(read("/document"))).toMatchObject({
        version: 1,
        text: TEXT,
        agreed: true,
        files: [file],
        keptUntil,
      });
      expect((await ok(read("/document/versions"))).versions).toMatchObject([{ version: 1 }]);
      expect((await download(file.url, { authorization: `Bearer ${token}` })).bytes.toString()).toBe("The plan");
      const others = [
        "",
        "/messages",
        "/corner",
        "/files",
        "/document?version=2",
        "/document?diffFrom=2",
        `/files/${other.id}`,
      ];
      for (const path of others) expect((await read(path)).status, path).toBeGreaterThanOrEqual(400);
    }
    expect(await ok(copyOnPage(buyer.person.token))).toMatchObject({ name: "Buyer", versions: [{ version: 1 }] });
    for (const token of [undefined, "pl_guessed"])
      expect((await certificateOf(room, token)).status).toBeGreaterThanOrEqual(400);
    expect(
      (await get(`${server.url}/api/v1/rooms/${room.watchId}/certificate`, { token: buyer.token })).status,
    ).toBeGreaterThanOrEqual(400);
  },
);

test("no stranger opens a copy or gives it up, with any credential", async () => {
  const { room, buyer } = await agreed();
  await ok(del(room.manageUrl));
  const { token: writeOnly } = await tokenFor(team.owner, team.organizationId, ["msg:write"]);
  const strangers = [
    ...["nonsense", team.token, writeOnly].map((token) => ({ token })),
    ...[team.owner, await person(server)].map((who) => ({ headers: { cookie: who.cookie() } })),
    { headers: { "x-name-password": "guess" } },
    {},
  ];
  for (const stranger of strangers) {
    const calls = [
      get(`${room.api}/certificate`, stranger),
      get(`${room.api}/copy`, stranger),
      del(`${room.api}/copy`, stranger),
    ];
    expect(await Promise.all(calls.map(outcome))).toEqual([
      "410 room_deleted",
      "404 copy_not_found",
      "404 copy_not_found",
    ]);
  }
  await ok(certificateOf(room, buyer.token));
});

test("a seat that was no party gets no copy, and a later party only what it agreed", async () => {
  const { room, seller, buyer } = await deal(server, { maxParticipants: 4 });
  const [later, bystander] = [await takeSeat(server, room, "Later"), await takeSeat(server, room, "Bystander")];
  await ok(seller.write(0, { text: "One", parties: ["Seller", "Buyer"] }));
  for (const party of [seller, buyer]) await ok(party.approve(1));
  await ok(seller.write(1, { text: "Two", parties: ["Seller", "Buyer", "Later"] }));
  for (const party of [seller, buyer, later]) await ok(party.approve(2));
  await ok(del(room.manageUrl));
  const versionsFor = async ({ token }) =>
    (await ok(get(`${room.api}/copy`, { token }))).versions.map(({ version }) => version);
  expect([await versionsFor(buyer), await versionsFor(later)]).toEqual([[1, 2], [2]]);
  expect(await outcome(get(`${room.api}/certificate?version=1`, { token: later.token }))).toBe(
    "404 certificate_not_found",
  );
  expect((await ok(get(`${room.api}/document?diffFrom=1`, { token: buyer.token }))).diff).toContain("+Two");
  expect(await outcome(certificateOf(room, bystander.token))).toBe("410 room_deleted");
  expect(await outcome(copyOnPage(bystander.person.token))).toBe("404 copy_not_found");
});

describe("giving a copy up", () => {
  test("it ends that party's alone, and the data is erased with the last", { tags: "postgres" }, async () => {
    const { room, seller, buyer, file } = await agreed();
    await ok(del(room.manageUrl));
    await ok(giveUp(room, seller.token));
    expect(await outcome(certificateOf(room, seller.person.token))).toBe("410 room_deleted");
    expect(await rowsOf(room, file)).toEqual([2, 1, 1]);
    await ok(giveUp(room, buyer.person.token));
    expect(await outcome(giveUp(room, buyer.token))).toBe("404 copy_not_found");
    const both = await agreed();
    await ok(del(both.room.manageUrl));
    await Promise.all([both.seller, both.buyer].map(({ token }) => ok(giveUp(both.room, token))));
    expect([await rowsOf(room, file), await rowsOf(both.room, both.file)]).toEqual([
      [0, 0, 0],
      [0, 0, 0],
    ]);
  });

  test("the owner cannot do it for the guest with a token that it reissued, nor an agent that only recommends", async () => {
    const { room, seller, buyer, jws } = await agreed();
    const { participant_token: reissued } = await ok(post(`${room.manageUrl}/participants/Buyer/token`, {}));
    await ok(seller.setPersonApproves(true));
    await ok(holderOf(room, reissued).leave());
    await ok(del(room.manageUrl));
    for (const token of [reissued, seller.token]) await ok(giveUp(room, token));
    for (const { token } of [buyer, buyer.person, seller.person])
      expect((await ok(certificateOf(room, token))).jws).toBe(jws);
  });

  test("while the room is there, it leaves the room's own files alone", async () => {
    const { room, seller, buyer, file } = await agreed();
    await ok(del(`${room.manageUrl}/participants/Buyer`));
    await ok(giveUp(room, buyer.token));
    expect((await download(file.url)).bytes.toString()).toBe("The plan");
    await ok(del(room.manageUrl));
    expect([await outcome(certificateOf(room, buyer.token)), await outcome(certificateOf(room, seller.token))]).toEqual(
      ["410 room_deleted", "200"],
    );
  });
});

test("the operator erases the copies with a room, or after it", { tags: "postgres" }, async () => {
  const [there, gone] = [await agreed(), await agreed()];
  await ok(del(`${there.room.manageUrl}/participants/Buyer`));
  await ok(del(gone.room.manageUrl));
  for (const { room, buyer, file } of [there, gone]) {
    await admin(".", server.env, "delete-room", room.url);
    expect(await outcome(certificateOf(room, buyer.token))).toBe("410 room_deleted");
    expect(await rowsOf(room, file)).toEqual([0, 0, 0]);
  }
});

test("a seat that was held for an organization leaves its copy to that, and not to a former member", async () => {
  const { organizationId, owner } = team;
  const [member, other] = [await colleague(server, team), await colleague(server, team)];
  const room = await seatedRoom(server);
  const { token: access } = await tokenFor(member, organizationId);
  const { participantToken: token, participantId } = await ok(
    post(`${room.api}/join`, { displayName: "Buyer" }, { token: access }),
  );
  const seller = await takeSeat(server, room, "Seller");
  await ok(seller.write(0, TEXT));
  for (const party of [seller, holderOf(room, token)]) await ok(party.approve(1));
  await ok(del(room.manageUrl));

  const listedFor = (who) => ok(who.query("copies.ofOrganization", { organizationId }));
  expect(await ok(get(`${room.api}/copy`, { token }))).toMatchObject({ endsForParty: false });
  expect([await listedFor(member), await listedFor(other)]).toMatchObject([[{ participantId }], []]);
  await ok(owner.mutate("organizations.members.remove", { organizationId, userId: member.userId }));
  expect(await outcome(certificateOf(room, token))).toBe("410 room_deleted");
  expect(await outcome(member.query("documents.certificate", { roomId: room.id }))).toBe("410 room_deleted");
  expect((await ok(certificateOf(room, team.token))).text).toBe(TEXT);

  const ref = { organizationId, participantId };
  expect(await outcome(other.mutate("copies.giveUpForOrganization", ref))).toBe("403 role_too_low");
  await ok(owner.mutate("copies.giveUpForOrganization", ref));
  expect([await listedFor(owner), await outcome(certificateOf(room, seller.token))]).toEqual([[], "200"]);
});

// These move the clock past the team's sign-in, so they come last.
describe("in time", () => {
  test("a name's password opens the copy of a link room that has expired, at every door", async () => {
    const room = await linkRoom(server);
    await ok(room.say("Guest", "Hi"));
    const as = (name) => ({ headers: { "x-name-password": `for ${name}` } });
    await ok(signer(room, as("Opener")).write(0, TEXT));
    await ok(signer(room, as("Opener")).approve(1));
    const { certificate: jws } = await ok(signer(room, as("Guest")).approve(1));
    await server.advanceClock(7 * DAY + 1000);
    for (const name of ["Guest", "Opener"]) expect((await ok(get(`${room.api}/certificate`, as(name)))).jws).toBe(jws);
    expect(await outcome(get(`${room.api}/certificate`, as("Stranger")))).toBe("410 room_expired");
    const mcp = await connectMcp(server);
    const read = await mcp.use("read_document", { room_url: room.url, name_password: "for Guest", certificate: true });
    expect(read).toMatchObject({ text: TEXT, certificate: jws, kept_until: expect.any(String) });
  });

  test("a copy is kept for 90 days, and is then erased", async () => {
    const { room, buyer, file } = await agreed();
    await ok(del(room.manageUrl));
    await server.advanceClock(90 * DAY - 60_000);
    await ok(certificateOf(room, buyer.token));
    await server.advanceClock(61_000);
    expect(await outcome(certificateOf(room, buyer.token))).toBe("404 room_not_found");
    await expect.poll(() => rowsOf(room, file), { timeout: 40_000 }).toEqual([0, 0, 0]);
  });
});
