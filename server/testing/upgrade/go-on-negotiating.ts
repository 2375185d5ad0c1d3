import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { verifyCertificate } from "../../documents/verify";
import { verifyOffline } from "../hosted";
import { done, say, write } from "../scripted-model";

/** The tests that take each of a release's unfinished negotiations on to agreement. */
export function testNegotiations({ send, get, post }, model, made) {
  function roomNamed(name) {
    const { token, rooms } = made.app;
    const { path, ...sides } = rooms[name];
    const room = {
      settled: () => get(`${path}?wait=30`, { token }),
      lines: async (ref) => (await get(`${path}/messages?side=${ref}`, { token })).messages,
      script: (ref, ...moves) => model.script(sides[ref].name, ...moves),
      calls: (ref) => model.callsOf(sides[ref].name),
      decide: (ref, choice) => post(`${path}/decisions/${ref}`, { choice }, { token }),
      tell: (ref, text) => send({ path: `${path}/sides/${ref}/messages`, json: { text }, token }),

      /** The agent of `first` writes a last version, both are done, and both sides approve. */
      async finish(first, version) {
        room.script(first, write("The last terms"), done());
        room.script(first === "buyer" ? "seller" : "buyer", done());
        await room.approve(version, "The last terms");
      },
      async approve(version, text, refs = ["buyer", "seller"]) {
        for (const ref of refs) {
          expect((await room.settled()).pending_decision).toMatchObject({ id: ref, options: ["approve"] });
          await room.decide(ref, "approve");
        }
        const document = { version, text, approvals: { buyer: true, seller: true } };
        expect(await room.settled()).toMatchObject({ status: "agreed", document });
        room.expectOwnPrompts("buyer", "seller");
        room.expectOwnPrompts("seller", "buyer");
      },
      /** A side's agent is told its own brief, template and corner and the talks, and nothing of the other's. */
      expectOwnPrompts(ref, other) {
        const before = (side) =>
          made.reads
            .find((call) => call.path === `${path}/messages?side=${side}`)
            .reply.body.messages.filter(({ role }) => role !== "system");
        const asSent = ({ text }) => text.split("\n")[0];
        for (const { raw } of room.calls(ref)) {
          for (const text of [sides[ref].brief, `a careful ${ref}`, ...before(ref).map(asSent)]) {
            expect(raw).toContain(text);
          }
          const theirs = before(other).filter(({ channel }) => channel === "corner");
          for (const text of [sides[other].brief, ...theirs.map(asSent)]) expect(raw).not.toContain(text);
        }
      },
    };
    return room;
  }

  async function expectVerified(name) {
    const { token, rooms } = made.app;
    expect(await verifyOffline((path) => get(path, { token }), rooms[name].path)).toMatchObject({
      code: 0,
      stderr: "",
    });
  }

  test("a turn that was due is taken by the agent whose turn it was", async () => {
    const room = roomNamed("talking");
    await expect.poll(() => room.calls("seller").length).toBeGreaterThan(0);
    expect(room.calls("buyer")).toEqual([]);
    await room.finish("seller", 2);
    expect((await room.settled()).usage).toMatchObject({ turns: 7, total_tokens: 770 });
    await expectVerified("talking");
  });

  test("an agent that was done is not asked again", async () => {
    const room = roomNamed("oneAgentDone");
    room.script("buyer", done());
    await room.approve(1, "Price: 900");
    expect(room.calls("seller")).toEqual([]);
  });

  test("an agent's question is answered", async () => {
    const room = roomNamed("question");
    await room.decide("seller", "Only within the city");
    await room.finish("seller", 2);
    expect(room.calls("seller")[0].raw).toContain("Only within the city");
  });

  test("approvals are asked for in turn, and one that was given stands", async () => {
    await roomNamed("firstApproval").approve(2, "Price: 950");
    await roomNamed("secondApproval").approve(2, "Price: 950", ["seller"]);
    await expectVerified("secondApproval");
  });

  test("held moves still count, a secret is still held, and leave to state it still stands", async () => {
    const offer = `${made.app.secret} is my offer.`;
    const [twice, held, allowed] = ["heldTwice", "held", "allowedOnce"].map(roomNamed);
    twice.script("buyer", say(offer));
    expect((await twice.settled()).pending_decision).toMatchObject({ question: expect.stringContaining("3 times") });
    await twice.decide("buyer", "try again");
    await twice.finish("buyer", 1);

    await held.decide("buyer", "allow it once");
    for (const room of [held, allowed]) {
      room.script("buyer", say(offer));
      await room.finish("seller", 1);
      expect(await room.lines("seller")).toContainEqual(expect.objectContaining({ channel: "talks", text: offer }));
    }
  });

  test.each([
    ["gaveUp", 2],
    ["outOfTurns", 1],
  ])("the stuck room %s resumes", async (name, version) => {
    const room = roomNamed(name);
    expect((await room.tell("seller", "Try once more.")).status).toBe(201);
    await room.finish("seller", version);
  });

  test.each(["agreed", "agreedThenClosed"])("the room %s has been given its certificate", async (name) => {
    const { token, rooms } = made.app;
    const { path, buyer, seller } = rooms[name];
    const read = (more) => get(path + more, { token });
    const [room, { jws, text }] = [await read(""), await read("/certificate")];
    const { payload } = await verifyCertificate(jws, await get("/.well-known/jwks.json"));
    expect([room.agreed_by, text]).toEqual([[buyer.name, seller.name], room.document.text]);
    expect(payload).toMatchObject({
      document: { version: room.document.version, sha256: createHash("sha256").update(text).digest("hex") },
      parties: [{ name: buyer.name }, { name: seller.name }],
    });
    await expectVerified(name);
  });

  test("a stored side gets a page, which opens its seat in a room that closed as agreed", async () => {
    const { token, rooms } = made.app;
    const { path, seller } = rooms.agreed;
    const { seat_url } = await post(`${path}/sides/seller/seat`, {}, { token });
    const me = await get(`/api${path}/me`, { token: seat_url.split("/").at(-1) });
    expect(JSON.stringify(me)).toContain(seller.name);
    expect(me.room).toMatchObject({ status: "closed", closedReason: "agreed" });
  });

  test.each([
    ["agreed", "room_agreed"],
    ["agreedThenClosed", "room_closed"],
    ["closedUnagreed", "room_closed"],
  ])("the ended room %s stays so", async (name, code) => {
    const room = roomNamed(name);
    expect((await room.tell("buyer", "One more thing")).body.error.code).toBe(code);
    expect([...room.calls("buyer"), ...room.calls("seller")]).toEqual([]);
  });
}
