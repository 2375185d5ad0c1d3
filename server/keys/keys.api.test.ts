import { decodeJwt } from "jose";
import { describe, expect, test } from "vitest";
import { del, get, ok, outcome, post } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { addPasskey, giveKey, keyedSeat, newKey, newPasskey, statementIn } from "../testing/own-keys";
import { linkRoom, seatedRoom, useSharedServer } from "../testing/rooms";
import { documentOf, hostedSeat } from "../testing/seats";
import { holderOf, signer, takeSeat } from "../testing/signers";
import { checkSignatures } from "./check-signatures";
import { browserChallengeOf } from "./digests";
import { KEY_LIMITS } from "./limits";
import { statementOf } from "./statement";

const server = useSharedServer();

const dataOf = async (room, event) => (await room.log()).filter((line) => line.event === event).map(({ data }) => data);
const approvalsIn = async (room) => (await documentOf(room)).parties.map(({ approved }) => approved);

/** Returns the payload of a certificate in which these keys, and no others, have signed. */
async function expectSigned(jws, ...keys) {
  const payload = decodeJwt(jws);
  const { problems, parties } = await checkSignatures(payload);
  expect(problems).toEqual([]);
  expect(parties.map(({ fingerprint }) => fingerprint)).toEqual(keys.map((key) => key?.fingerprint));
  return payload;
}

/** Seller has a key, and has written version 1. */
async function drafted(settings) {
  const room = await seatedRoom(server, settings);
  const seller = await keyedSeat(server, room, "Seller");
  await ok(seller.write(0, "The buyer pays 5,000."));
  return { room, seller };
}

describe("an agent's key", () => {
  test("signs one statement under any origin, which hides the room's ids and outlasts the room", async () => {
    const room = await seatedRoom(server, { require: ["signature"] });
    const seller = await keyedSeat(server, room, room.id);
    const elsewhere = { ...room, api: room.api.replace("127.0.0.1", "localhost") };
    const buyer = await keyedSeat(server, elsewhere, room.watchId.toUpperCase());
    const file = await ok(post(`${room.api}/files?name=plan.txt`, undefined, { token: seller.token, body: "Plan" }));
    await ok(seller.write(0, { text: "The buyer pays 5,000.", files: [file.id] }));
    const { statement, sha256 } = await documentOf(room);
    expect(JSON.parse(statement)).toMatchObject({
      origin: server.url,
      sha256,
      files: [{ name: "plan.txt", sha256: file.sha256 }],
      parties: [seller, buyer].map(({ key }) => ({ name: "[room]", fingerprint: key.fingerprint })),
    });
    expect(await statementIn(elsewhere)).toBe(statement);
    expect(await statementIn({ api: room.api.replace(room.id, room.watchId) })).toBe(statement);

    await ok(seller.sign(1));
    const payload = await expectSigned((await ok(buyer.sign(1))).certificate, seller.key, buyer.key);
    expect(payload).toMatchObject({ iss: server.url, require: ["signature"] });
    expect(statementOf(payload)).toBe(statement);
    await ok(seller.person.act("keys.remove"));
    expect(await documentOf(room)).toMatchObject({ statement, parties: [{ fingerprint: seller.key.fingerprint }, {}] });
    await ok(del(room.manageUrl));
    expect(await ok(get(`${room.api}/document`, { token: buyer.token }))).toMatchObject({ statement });
  });

  test("is refused with the cause if it is private, of another kind, taken or a hosted agent's", async () => {
    const { room, seller } = await drafted();
    const { jwk, privateJwk } = await newKey();
    const join = (publicKey, more) => post(`${room.api}/join`, { displayName: "Buyer", publicKey, ...more });
    for (const [publicKey, words, more] of [
      [privateJwk, "private part"],
      [newPasskey(server.url).jwk, "Ed25519"],
      [{ ...jwk, x: "abc" }, "32 bytes"],
      [jwk.x, "must be a JWK"],
      [jwk, "hosted agent", { hosted: { brief: "Be kind." } }],
    ]) {
      const { status, text } = await join(publicKey, more);
      expect([status, text]).toEqual([400, expect.stringContaining(words)]);
      expect(text).not.toContain(privateJwk.d);
    }
    expect(await outcome(join(seller.key.jwk))).toBe("409 key_in_use");
    expect(await outcome(join(JSON.stringify({ ...jwk, kid: "mine", key_ops: ["verify"] })))).toBe("201");
  });

  test("is the seat's only way to approve, and is not needed to withdraw", async () => {
    const { room, seller } = await drafted();
    const buyer = await takeSeat(server, room, "Buyer");
    const statement = await statementIn(room);
    const signed = async (seat, key, words) => outcome(seat.approve(1, { signature: await key.sign(words) }));
    expect(await outcome(seller.approve(1))).toBe("403 signature_required");
    expect(await outcome(seller.person.approve(1))).toBe("403 signature_required");
    expect(await outcome(seller.approve(1, { signature: "Seller" }))).toBe("400 invalid_request");
    expect(await signed(seller, await newKey(), statement)).toBe("403 invalid_signature");
    expect(await signed(seller, seller.key, `${statement}\n`)).toBe("409 stale_statement");
    expect(await signed(buyer, seller.key, statement)).toBe("403 invalid_signature");
    await ok(seller.sign(1));
    await ok(seller.withdraw(1));
    await ok(buyer.approve(1));
    await expectSigned((await ok(seller.sign(1))).certificate, seller.key, undefined);
  });

  test("goes with the agent, and the owner's reissued token can neither set nor change one", async () => {
    const { room, seller } = await drafted();
    const buyer = await takeSeat(server, room, "Buyer");
    const other = await newKey();
    expect(await outcome(giveKey(room, seller.token, seller.key.jwk))).toBe("200");
    expect(await outcome(giveKey(room, seller.token, other.jwk))).toBe("409 key_already_set");
    for (const name of ["Seller", "Buyer"]) {
      const { body } = await post(`${room.manageUrl}/participants/${name}/token`, {});
      const token = body.participantToken ?? body.participant_token;
      expect(await outcome(giveKey(room, token, other.jwk))).toBe("403 seat_page_required");
      expect(await outcome(giveKey(room, token, null))).toBe("400 invalid_request");
      expect(await ok(holderOf(room, token).approve(1))).toMatchObject({ recommended: true });
    }
    expect(await dataOf(room, "key_changed")).toEqual([]);

    const { token } = await ok(seller.person.setVoice("agent"));
    expect(await ok(giveKey(room, token, other.jwk))).toMatchObject({ fingerprint: other.fingerprint });
    const party = { id: seller.id, name: "Seller" };
    expect(await dataOf(room, "key_changed")).toEqual([
      { party, previous: seller.key.fingerprint },
      { party, fingerprint: other.fingerprint },
    ]);
    expect(await outcome(giveKey(room, buyer.person.token, (await newKey()).jwk))).toBe("400 invalid_request");
  });

  test("is given, and signs, over MCP", async () => {
    const { room, seller } = await drafted({ maxParticipants: 3 });
    const { use } = await connectMcp(server);
    const [first, second] = [await newKey(), await newKey()];
    const join = (display_name, more) => use("join_room", { room_url: room.url, display_name, ...more });
    const seats = [await join("Buyer", { public_key: first.jwk }), await join("Agent")];
    const later = { participant_token: seats[1].participant_token, public_key: second.jwk };
    expect(await join("Agent", later)).toEqual({ fingerprint: second.fingerprint });
    for (const [at, key] of [first, second].entries()) {
      const as = { room_url: room.url, participant_token: seats[at].participant_token };
      const { statement } = await use("read_document", as);
      await use("approve_document", { ...as, version: 1, signature: await key.sign(statement) });
    }
    await expectSigned((await ok(seller.sign(1))).certificate, seller.key, first, second);
  });
});

describe("a changed statement", () => {
  test("withdraws the open signatures, says why and wakes their parties", async () => {
    const { room, seller } = await drafted({ maxParticipants: 3 });
    await ok(seller.sign(1));
    const buyer = await takeSeat(server, room, "Buyer");
    const { messages } = await ok(seller.read("since=3&wake=addressed&wait=5"));
    expect(messages.at(-1)).toMatchObject({ event: "approval_withdrawn", data: { cause: "statement_changed" } });

    const guarantor = await takeSeat(server, room, "Guarantor");
    await ok(guarantor.approve(1));
    await ok(seller.sign(1));
    const stale = await seller.key.sign(await statementIn(room));
    await ok(giveKey(room, buyer.token, (await newKey()).jwk));
    // The guarantor signed no statement, so its approval stands until it has a key itself.
    expect(await approvalsIn(room)).toEqual([false, false, true]);
    expect(await outcome(seller.approve(1, { signature: stale }))).toBe("409 stale_statement");
    await ok(giveKey(room, guarantor.token, (await newKey()).jwk));
    expect(await approvalsIn(room)).toEqual([false, false, false]);
    expect((await dataOf(room, "approval_withdrawn")).slice(1)).toMatchObject([
      { party: { name: "Seller" }, cause: "key_changed" },
      { party: { name: "Guarantor" }, cause: "key_changed" },
    ]);
  });

  test("follows a new name in a link room, unless the version names its parties", async () => {
    const room = await linkRoom(server, { require: ["signature"] });
    const [seller, buyer] = [await keyedSeat(server, room, "Seller"), await keyedSeat(server, room, "Buyer")];
    await ok(seller.write(0, "The buyer pays 5,000."));
    const opener = signer(room, { headers: { "x-name-password": "for Opener" } });
    expect(await outcome(opener.approve(1))).toBe("403 signature_required");
    await ok(seller.sign(1));
    await ok(room.say("Passer-by", "Hello"));
    expect(await approvalsIn(room)).not.toContain(true);
    await ok(seller.write(1, { parties: ["Seller", "Buyer"] }));
    await ok(seller.sign(2));
    await ok(room.say("Another", "Hello"));
    await expectSigned((await ok(buyer.sign(2))).certificate, seller.key, buyer.key);
  });

  test("never leaves a stale signature in a certificate, even in a race", { tags: "postgres" }, async () => {
    for (let round = 0; round < 4; round++) {
      const { room, seller } = await drafted();
      const buyer = await takeSeat(server, room, "Buyer");
      await ok(seller.sign(1));
      const { jwk } = await newKey();
      const calls = [() => buyer.approve(1), () => giveKey(room, buyer.token, jwk)];
      await Promise.all((round % 2 ? calls : calls.reverse()).map((call) => call()));
      const { body } = await get(`${room.api}/certificate`);
      if (body.jws) await expectSigned(body.jws, seller.key, undefined);
      else expect(await approvalsIn(room)).toEqual([false, false]);
    }
  });

  test("cannot be forced on the others for ever", async () => {
    const { room, seller } = await drafted();
    const buyer = await takeSeat(server, room, "Buyer");
    const { jwk } = await newKey();
    for (let changes = 0; changes < KEY_LIMITS.changesPerSeat; changes += 2) {
      await ok(giveKey(room, buyer.token, jwk));
      await ok(buyer.person.act("keys.remove"));
    }
    await ok(seller.sign(1));
    expect(await outcome(giveKey(room, buyer.token, jwk))).toBe("409 too_many_keys");
    await ok(buyer.person.act("keys.remove"));
    expect(await ok(buyer.approve(1))).toMatchObject({ agreed: true });
  });
});

describe("a passkey", () => {
  test.each(["ec", "rsa"])(
    "of the type %s takes the place of the agent's key, and the agent recommends",
    async (type) => {
      const { room, seller } = await drafted();
      const buyer = await keyedSeat(server, room, "Buyer");
      const passkey = await addPasskey(server, room, buyer, newPasskey(server.url, type));
      expect(await dataOf(room, "key_changed")).toMatchObject([{ passkey: true, previous: buyer.key.fingerprint }]);
      expect(await ok(buyer.sign(1))).toMatchObject({ recommended: true });
      expect(await outcome(giveKey(room, buyer.token, buyer.key.jwk))).toBe("409 key_already_set");
      expect(await outcome(passkey.act("seats.update", { personApproves: false }))).toBe("400 invalid_request");
      expect(await outcome(buyer.person.act("keys.remove"))).toBe("403 seat_locked");
      const approve = (signature) => outcome(passkey.act("documents.approve", { version: 1, signature }));
      expect(await approve(undefined)).toBe("403 signature_required");
      expect(await approve(passkey.answer(browserChallengeOf("nonce")))).toBe("409 stale_statement");
      await ok(passkey.approve(1));
      await expectSigned((await ok(seller.sign(1))).certificate, seller.key, passkey);
    },
  );

  test("must be made for its seat and origin, and can be removed when it is lost", async () => {
    const { room, seller } = await drafted();
    const buyer = await takeSeat(server, room, "Buyer", { voice: "person" });
    const response = newPasskey(server.url).register("AAAA");
    expect(await outcome(buyer.person.act("keys.addPasskey", { response }))).toBe("400 invalid_passkey");
    await expect(addPasskey(server, room, buyer, newPasskey("https://a.example"))).rejects.toThrow("invalid_passkey");
    const passkey = await addPasskey(server, room, buyer);
    await ok(passkey.approve(1));
    await ok(passkey.act("keys.remove"));
    expect(await approvalsIn(room)).toEqual([false, false]);
    await ok(buyer.person.approve(1));
    await expectSigned((await ok(seller.sign(1))).certificate, seller.key, undefined);
  });
});

test("a hosted agent has no key, so it asks its person where the room requires a signature", async () => {
  const room = await seatedRoom(server, { require: ["signature"], terms: [{ key: "rent", min: 1, max: 9, step: 1 }] });
  const seller = await keyedSeat(server, room, "Seller");
  await ok(seller.write(0, { values: { rent: 1 } }));
  const mandate = { rent: { want: "low", limit: 5 } };
  const page = await hostedSeat(server, room, "Buyer", { mandate }, { personApproves: false });
  await ok(seller.sign(1));
  await page.until(({ approvalRequest }) => approvalRequest);
  expect(await outcome(page.approve(1))).toBe("403 signature_required");
  expect(await approvalsIn(room)).toEqual([true, false]);
});
