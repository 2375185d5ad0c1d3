import { decodeJwt } from "jose";
import { describe, expect, onTestFinished, test } from "vitest";
import { colleague, organization, tokenFor } from "../testing/accounts";
import { claim } from "../testing/claims";
import { del, get, ok, outcome, post, times } from "../testing/http";
import { DAY, linkRoom, MINUTE, seatedRoom, useServer } from "../testing/rooms";
import { documentOf } from "../testing/seats";
import { startServer } from "../testing/server";
import { deal, holderOf, signer, takeSeat } from "../testing/signers";

const server = useServer({ env: { SIGNUP: "open" } });

const byPassword = (room, name, headers) => signer(room, { headers: { "x-name-password": `for ${name}`, ...headers } });
const eventsOf = async (room, event) => (await room.log()).filter((line) => line.event === event);

/** Seller owns the room. Buyer, the guest, has approved version 1. */
async function approvedByGuest(settings) {
  const made = await deal(server, settings);
  await ok(made.seller.write(0, "The buyer pays 5,000."));
  await ok(made.buyer.approve(1));
  return made;
}

async function agreedByThree() {
  const { room, seller, buyer } = await deal(server, { maxParticipants: 4 });
  const guarantor = await takeSeat(server, room, "Guarantor");
  await ok(seller.write(0, "The guarantor stands for the buyer."));
  for (const party of [seller, buyer, guarantor]) await ok(party.approve(1));
  return { room, seller, buyer, guarantor };
}

describe("only the document is agreed", () => {
  test("a vote with one summary closes the room, in the voters' own words", async () => {
    const { room, seller, buyer } = await deal(server);
    await server.advanceClock(MINUTE);
    await ok(seller.vote("We drop it"));
    expect(await ok(buyer.vote("We drop it"))).toMatchObject({
      status: "closed",
      agreedBy: [],
      agreement: "We drop it",
      agreementBy: "Buyer",
    });
    expect((await ok(get(room.url))).outcome).toBe("The room closed without an agreement.");
    expect((await get(`${room.url}/export.md`)).text).not.toMatch(/# Agreement|Agreed by/);
  });
});

describe("a party is a seat", () => {
  test("whoever takes a freed name is a party of its own, and the first holder is still known by id", async () => {
    const { room, seller, buyer } = await approvedByGuest();
    await ok(post(`${room.manageUrl}/seats/reopen`, { participant: "Buyer" }));
    const successor = await takeSeat(server, room, "Buyer");
    expect(await ok(successor.person.page())).toMatchObject({ awaitsMyApproval: true });
    expect((await documentOf(room)).parties).toEqual([
      { id: seller.id, name: "Seller", approved: false },
      { id: buyer.id, name: "Buyer", approved: false },
      { id: successor.id, name: "Buyer (holder 2 of this name)", approved: false },
    ]);
    await ok(successor.write(1, { parties: [seller.id.toUpperCase(), "buyer"] }));
    await ok(seller.approve(2));
    const { certificate } = await ok(successor.approve(2));
    const names = ["Seller", "Buyer (holder 2 of this name)"];
    expect(decodeJwt(certificate).parties).toMatchObject(
      [seller, successor].map(({ id }, at) => ({ id, name: names[at] })),
    );
    expect((await room.view()).agreedBy).toEqual(names);
  });

  test("a name that looks like another is refused, also once that one is freed", async () => {
    const room = await linkRoom(server);
    await room.join("Seller");
    await room.join("O'Brien");
    const join = (displayName) => outcome(post(`${room.api}/join`, { displayName }));
    const twins = ["Sell\u0435r", "SeIIer", "O\u2019Brien", "s\u0443stem", "Seller (holder 2 of this name)"];
    expect(await Promise.all(twins.map(join))).toEqual(twins.map(() => "409 name_taken"));
    expect(await outcome(room.say("0pener", "Hi"))).toBe("409 wrong_name_password");
    expect((await ok(room.say("Opener", "Hi", { to: ["O\u2019Brien"] }))).message.to).toEqual(["O'Brien"]);
    await ok(del(`${room.manageUrl}/participants/Seller`));
    expect([await join("Sell\u0435r"), await outcome(room.say("Sell\u0435r", "Hi"))]).toEqual([
      "409 name_taken",
      "409 name_taken",
    ]);
    expect(await join("Seller")).toBe("201");
  });
});

describe("an approval belongs to whoever gave it", () => {
  const OWNERS_ACTS = {
    removed: ({ manageUrl }) => del(`${manageUrl}/participants/Buyer`),
    replaced: ({ manageUrl }) => post(`${manageUrl}/seats/reopen`, { participant: "Buyer" }),
    token_reissued: ({ manageUrl }) => post(`${manageUrl}/participants/Buyer/token`, {}),
  };

  test.each(Object.keys(OWNERS_ACTS))("it is withdrawn when the guest is %s", async (act) => {
    const { room, seller, buyer } = await approvedByGuest();
    await ok(OWNERS_ACTS[act](room));
    expect(await ok(seller.approve(1))).toMatchObject({
      agreed: false,
      parties: [{ approved: true }, { approved: false }],
    });
    expect(await eventsOf(room, "approval_withdrawn")).toMatchObject([
      { data: { party: { id: buyer.id }, version: 1, cause: act === "replaced" ? "removed" : act } },
    ]);
  });

  test("it is withdrawn when a claim revokes the links, or the room stops taking name passwords", async () => {
    const { token } = await organization(server);
    const shutting = [
      (room) => claim(room, token, { revoke_links: true }),
      (room) => claim(room, token).then(() => post(`${room.url}/manage/access`, { members_only: true }, { token })),
    ];
    for (const shut of shutting) {
      const room = await linkRoom(server);
      await ok(byPassword(room, "Opener").write(0, "Terms"));
      await ok(byPassword(room, "Opener").approve(1));
      await ok(shut(room));
      await ok(post(room.url, { content: "Now it is ours" }, { token }));
      expect(await ok(signer(room, { token }).approve(1))).toMatchObject({ agreed: false });
    }
  });

  test("a former member's approval binds nobody", async () => {
    const team = await organization(server);
    const member = await colleague(server, team);
    const { token } = await tokenFor(member, team.organizationId);
    const room = await linkRoom(server);
    await ok(claim(room, team.token));
    await ok(post(room.url, { content: "Hi" }, { token }));
    await ok(signer(room, { token }).write(0, "Terms"));
    await ok(signer(room, { token }).approve(1));
    await ok(
      team.owner.mutate("organizations.members.remove", { ...team, owner: undefined, userId: member.userId, end: [] }),
    );
    expect(await ok(byPassword(room, "Opener").approve(1))).toMatchObject({ agreed: false });
  });

  test("everyone sees that a token was reissued, its seat too", async () => {
    const { room, seller, buyer } = await deal(server);
    const { participant_token: token } = await ok(post(`${room.manageUrl}/participants/Buyer/token`, {}));
    const line = { event: "token_reissued", data: { party: { id: buyer.id, name: "Buyer" } } };
    const { missed } = await ok(holderOf(room, token).say("I accept", { since: 2 }));
    const watched = await ok(get(`${server.url}/${room.watchId}?after=2`));
    for (const lines of [missed, (await ok(seller.read("since=2"))).messages, watched.messages])
      expect(lines[0]).toMatchObject(line);
  });

  test.each(["person", "agent"])("an agent's vote and approval go when the seat passes to a new %s", async (voice) => {
    const { room, seller, buyer } = await approvedByGuest();
    await server.advanceClock(MINUTE);
    await ok(buyer.vote("Done"));
    await ok(buyer.person.setVoice(voice));
    expect(await ok(seller.approve(1))).toMatchObject({ agreed: false });
    expect(await ok(seller.vote("Done"))).toMatchObject({ status: "open", closeVote: { voterIds: [seller.id] } });
    expect(await eventsOf(room, "vote_withdrawn")).toMatchObject([{ data: { cause: "voice_changed" } }]);
  });

  test("a person's own vote and approval outlast a change of agent, and an approval outlasts leaving", async () => {
    const { seller, buyer } = await deal(server);
    await ok(seller.write(0, "Terms"));
    await server.advanceClock(MINUTE);
    await ok(buyer.person.approve(1));
    await ok(buyer.person.vote("Done"));
    await ok(buyer.person.setVoice("agent"));
    expect((await ok(buyer.person.page())).room.closeVote.voterIds).toEqual([buyer.id]);
    await ok(buyer.person.leave());
    expect(await ok(seller.approve(1))).toMatchObject({ agreed: true });
  });
});

describe("a withdrawal is always accepted", () => {
  const HINDRANCES = {
    "during a pause": ({ room }) => post(`${room.manageUrl}/pause`, {}),
    "after leaving": ({ buyer }) => buyer.leave(),
    "in a closed room": ({ room }) => post(`${room.manageUrl}/close`, {}),
    "of a replaced version": ({ seller }) => seller.write(1, "Other terms"),
    "by an agent that now only recommends": ({ buyer }) => buyer.setPersonApproves(true),
  };

  test.each(Object.keys(HINDRANCES))("%s", async (hindrance) => {
    const made = await approvedByGuest();
    await ok(HINDRANCES[hindrance](made));
    expect((await ok(made.buyer.withdraw(1))).parties).toMatchObject([{ approved: false }, { approved: false }]);
    await post(`${made.room.manageUrl}/resume`, {});
    await made.seller.approve(1);
    expect((await made.room.view()).agreedBy).toEqual([]);
  });

  test("with a retry key that was used before, though a true retry changes nothing", async () => {
    const { room, seller, buyer } = await approvedByGuest();
    const keyed = { token: buyer.token, headers: { "idempotency-key": "version 1" } };
    const decide = (approve) => ok(post(`${room.api}/document/approve`, { version: 1, approve }, keyed));
    for (const approve of [false, false, true, false, false]) await decide(approve);
    expect(await eventsOf(room, "approval_withdrawn")).toHaveLength(2);
    expect(await ok(seller.approve(1))).toMatchObject({ agreed: false });
  });

  test("naming the wrong version does not pass for one", async () => {
    const { seller, buyer } = await approvedByGuest();
    await ok(seller.write(1, "Other terms"));
    await ok(buyer.approve(2));
    expect(await outcome(buyer.withdraw(1))).toBe("409 stale_version");
  });

  test("while others' wrong guesses have locked the name's password", async () => {
    const limited = await startServer({ env: { RATE_LIMITS: "on", TRUST_PROXY: "on" } });
    onTestFinished(() => limited.stop());
    const room = await linkRoom(limited);
    const guest = byPassword(room, "Opener");
    await ok(guest.write(0, "Terms"));
    await ok(guest.approve(1));
    await times(100, (at) => byPassword(room, "Nobody", { "x-forwarded-for": `192.0.2.${at % 10}` }).approve(1));
    expect(await outcome(guest.approve(1))).toBe("429 too_many_guesses");
    expect((await ok(guest.withdraw(1))).parties).toMatchObject([{ approved: false }]);
  });
});

describe("an amendment needs every party of the agreement", () => {
  test("nobody can be left out: present, gone, or with a namesake in their place", async () => {
    const { room, seller, buyer } = await agreedByThree();
    const amend = (parties) => outcome(seller.write(1, { text: "No guarantor.", parties }));
    expect(await amend(["Seller", "Buyer"])).toBe("409 party_left_out");
    await ok(del(`${room.manageUrl}/participants/Guarantor`));
    expect(await amend(["Seller", "Buyer"])).toBe("409 party_left_out");
    const puppet = await takeSeat(server, room, "Guarantor");
    expect(await amend(["Seller", "Buyer", "Guarantor"])).toBe("409 party_left_out");
    expect(await amend()).toBe("201");
    for (const party of [seller, buyer]) await ok(party.approve(2));
    expect(await outcome(puppet.approve(2))).toBe("403 not_a_party");
    expect((await room.view()).agreedVersion).toBe(1);
  });

  test("a party declines it, is no longer asked, and can still change its mind", async () => {
    const { room, seller, buyer, guarantor } = await agreedByThree();
    await ok(seller.write(1, "The guarantor pays all."));
    expect(await ok(guarantor.withdraw(2))).toMatchObject({ declined: true, parties: [{}, {}, { declined: true }] });
    await ok(guarantor.withdraw(2));
    expect(await eventsOf(room, "declined")).toMatchObject([{ data: { party: { id: guarantor.id }, version: 2 } }]);
    expect((await ok(get(`${room.api}/me`, { token: guarantor.token }))).waitingOnMe.approval).toBeNull();
    for (const party of [seller, buyer]) expect(await ok(party.approve(2))).toMatchObject({ agreedVersion: 1 });
    const { agreed, parties } = await ok(guarantor.approve(2));
    expect([agreed, parties[2].declined]).toEqual([true, undefined]);
  });
});

describe("a change of parties is a change", () => {
  test("the diff, a refusal and the log show it beside the words, and the next version keeps the parties", async () => {
    const { room, seller, buyer, document } = await deal(server, { maxParticipants: 3 });
    const guarantor = await takeSeat(server, room, "Guarantor");
    await ok(seller.write(0, "Pay in 30 days.\n"));
    await ok(seller.write(1, { edits: [{ old: "30", new: "14" }], parties: ["Seller", "Buyer"] }));
    for (const { diff } of [await ok(document("diffFrom=1")), (await buyer.approve(1)).body.error]) {
      expect(diff).toContain("+Pay in 14 days.");
      expect(diff).toContain(`-${guarantor.id}  "Guarantor"`);
    }
    const { content, data } = (await eventsOf(room, "written"))[1];
    expect(content).toContain('Parties: "Seller" and "Buyer". Dropped: "Guarantor".');
    expect(data.dropped).toEqual([{ id: guarantor.id, name: "Guarantor" }]);
    await ok(buyer.write(2, "Pay in 20 days.\n"));
    expect((await ok(document())).parties.map(({ name }) => name)).toEqual(["Seller", "Buyer"]);
    await ok(buyer.write(3, { parties: ["Seller", "Buyer", "Guarantor"] }));
    expect((await eventsOf(room, "written"))[3].content).toContain('Added: "Guarantor".');
  });
});

describe("what a room requires", () => {
  test("the list is taken as people write it, is stated, and refuses what it does not know", async () => {
    const room = await seatedRoom(server, { require: "All seats, PERSON,person" });
    expect(room.created.require).toEqual(["person", "all_seats"]);
    expect(room.created.invite).toMatch(/Only a person approves.*every seat is taken/);
    expect((await ok(get(`${room.url}/export.json`))).room.require).toEqual(["person", "all_seats"]);
    const refusals = [
      post(`${server.url}/api/v1/rooms`, { name: "Deal", require: ["notary"] }),
      post(`${server.url}/`, { author: "A", content: "Hi", require: ["all_seats"] }),
    ];
    for (const { status, body } of await Promise.all(refusals))
      expect([status, body.error.message]).toEqual([400, expect.stringContaining("`require")]);
  });

  test("with `person`, every agent only recommends, and the certificate says so", async () => {
    const room = await seatedRoom(server, { require: ["person"] });
    const seller = await takeSeat(server, room, "Seller", { personApproves: false });
    const buyer = await takeSeat(server, room, "Buyer", { voice: "person" });
    await ok(seller.write(0, "Terms"));
    expect(await ok(seller.approve(1))).toMatchObject({ recommended: true });
    expect(await outcome(seller.person.setPersonApproves(false))).toBe("400 invalid_request");
    await ok(seller.person.approve(1));
    expect(decodeJwt((await ok(buyer.person.approve(1))).certificate)).toMatchObject({
      require: ["person"],
      parties: [
        { credential: "seat_page", linkViaAgent: true },
        { credential: "seat_page", linkViaAgent: false },
      ],
    });
  });

  test("with `person`, a name's password approves nothing", async () => {
    const opener = byPassword(await linkRoom(server, { require: ["person"] }), "Opener");
    await ok(opener.write(0, "Terms"));
    expect(await outcome(opener.approve(1))).toBe("403 seat_page_required");
  });

  test("with `all_seats`, it waits for the last seat, and no holder is left out", async () => {
    const { room, seller, buyer } = await approvedByGuest({ maxParticipants: 3, require: ["all_seats"] });
    expect(await ok(seller.approve(1))).toMatchObject({ agreed: false, unmet: ["all_seats"] });
    const third = await takeSeat(server, room, "Third");
    expect(await outcome(seller.write(1, { parties: ["Seller", "Buyer"] }))).toBe("409 party_left_out");
    await ok(post(`${room.manageUrl}/seats/reopen`, { participant: third.id }));
    await ok(seller.write(1, { parties: ["Seller", "Buyer"] }));
    for (const party of [seller, buyer]) expect(await ok(party.approve(2))).toMatchObject({ agreed: false });
    const successor = await takeSeat(server, room, "Third");
    await ok(successor.write(2, "The buyer pays 5,000."));
    for (const party of [seller, buyer]) await ok(party.approve(3));
    expect(await ok(successor.approve(3))).toMatchObject({ agreed: true, parties: [{}, {}, { id: successor.id }] });
  });
});

test("versions and approvals keep a link room from expiring", async () => {
  const room = await linkRoom(server);
  const opener = byPassword(room, "Opener");
  for (const act of [() => opener.write(0, "Terms"), () => opener.approve(1), () => get(room.api)]) {
    await server.advanceClock(6 * DAY);
    await ok(act());
  }
});

test("a room that nears its cap says so to whoever reads or posts", async () => {
  const { room, seller } = await deal(server, { maxMessages: 5 });
  expect((await ok(seller.say("One"))).notice).toBeUndefined();
  expect((await ok(seller.say("Two"))).notice).toMatch(/closes for good after 3 more messages/);
  expect(await room.view()).toMatchObject({
    messagesLeft: 3,
    notice: expect.stringContaining("approve the document first"),
  });
});
