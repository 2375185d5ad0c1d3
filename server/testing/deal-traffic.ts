import { randomBytes, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { asSeat, checkDeal, checkRoom, PARTIES } from "./deal-checks";
import { sha256 } from "./files";
import { times } from "./http";
import { insist, insistOnBytes, insistOnReply } from "./insist";
import { pushDevice } from "./notices";
import { newKey } from "./own-keys";
import { MINUTE } from "./rooms";

/** What a step is taken to last until it has been timed. */
const GUESSED_MS = 40;

/**
 * Makes one deal after another through a fault. In each room two parties, whose persons want notices by push, review a
 * text with a file, accept a suggestion, agree, and agree to an amendment. They sign with their own keys and fetch the
 * PDFs. The owner then reissues the Buyer's token, and deletes every second room. `finish` checks that all that was
 * acknowledged is there once and unchanged, in the room or in the parties' copies. The server needs `receiver.env`.
 */
export function startDeals({ url }, receiver) {
  const ending = new AbortController();
  const { signal } = ending;
  onTestFinished(() => ending.abort());
  const [deals, usualMs] = [[], {}];
  let [isDealing, acknowledgedCount, fault, aim] = [true, 0, undefined, undefined];

  /** Makes a call, amid the crash if `interrupt` aims at it. `call` must be safe to repeat. */
  async function step(name, call) {
    const isAimedAt = aim && (aim.step ? aim.step === name : aim.skip-- === 0);
    const reply = await (isAimedAt ? amidCrash(name, call) : timed(name, call));
    acknowledgedCount++;
    return reply;
  }

  async function timed(name, call) {
    const began = performance.now();
    const reply = await call();
    usualMs[name] = performance.now() - began;
    return reply;
  }

  async function amidCrash(name, call) {
    const { share, ready, crash, done } = aim;
    aim = undefined;
    await ready?.();
    const pending = call();
    await Promise.race([pending, sleep(share * (usualMs[name] ?? GUESSED_MS))]);
    await crash();
    done();
    const reply = await pending;
    // A crash seldom falls between a commit and its reply, so the call is repeated as if it had.
    const factsOf = ({ id, roomId, participantId, version } = {}) => ({ id, roomId, participantId, version });
    expect(factsOf(await call()), `${name}, repeated`).toEqual(factsOf(reply));
    return reply;
  }

  function send(name, method, address, token, body, headers = { "idempotency-key": randomUUID() }) {
    const authorization = token && { authorization: `Bearer ${token}` };
    const sent = Buffer.isBuffer(body) ? body : JSON.stringify(body);
    return step(name, () => insist(address, { method, headers: { ...headers, ...authorization }, body: sent, signal }));
  }

  async function sit({ roomId, api }, displayName, key) {
    const joined = await send("join", "POST", `${api}/join`, null, { displayName, publicKey: key?.jwk });
    const device = pushDevice(receiver.inbox(201));
    const onPage = (path, { seatUrl }, input) =>
      send(path, "POST", `${url}/api/trpc/${path}`, seatUrl.split("/").at(-1), input, {
        "content-type": "application/json",
      });
    const taken = await onPage("seats.takeLink", joined, { idempotencyKey: randomUUID() });
    await onPage("notices.addPush", taken.result.data, { roomId, ...device.subscription });
    return { id: joined.participantId, token: joined.participantToken, key, device };
  }

  async function write({ api }, { token }, version) {
    const [text, bytes] = [`# Terms\n\nPayment is due in 30 days.\n\n${randomUUID()}\n`, randomBytes(2000)];
    const { id } = await send("upload", "POST", `${api}/files?name=annex-${version}`, token, bytes);
    const fields = { baseVersion: version - 1, text, files: [id] };
    expect(await send("write", "PUT", `${api}/document`, token, fields)).toMatchObject({
      version,
      sha256: sha256(text),
    });
    return { version, text, file: { id, sha256: sha256(bytes) } };
  }

  /** The Buyer comments and suggests, and the Seller replies and accepts. Gives the version that accepting wrote. */
  async function review({ api, seats: [seller, buyer], comments }, { version, text, file }) {
    const post = (name, { token }, path, body) => send(name, "POST", `${api}/document/comments${path}`, token, body);
    const [question, answer] = [{ version, quote: "Payment", text: randomUUID() }, { text: randomUUID() }];
    const asked = await post("comment", buyer, "", question);
    await post("reply", seller, `/${asked.id}`, { action: "reply", ...answer });
    const suggestion = { version, quote: "30 days", replacement: "60 days" };
    const suggested = await post("suggest", buyer, "", suggestion);
    const { written } = await post("accept", seller, `/${suggested.id}`, { action: "accept" });
    const accepted = { version: version + 1, text: text.replace(suggestion.quote, suggestion.replacement), file };
    expect(written).toMatchObject({ version: accepted.version, sha256: sha256(accepted.text) });
    comments.push(
      { ...question, id: asked.id, status: "open", replies: [answer] },
      { ...suggestion, id: suggested.id, status: "accepted", acceptedIn: accepted.version, replies: [] },
    );
    return accepted;
  }

  async function agree({ api, seats, agreed }, written) {
    const { version } = written;
    const { statement } = await insist(`${api}/document`, { signal });
    const signatures = await Promise.all(seats.map(({ key }) => key?.sign(statement)));
    const approvals = await times(seats.length, (index) =>
      send("approve", "POST", `${api}/document/approve`, seats[index].token, { version, signature: signatures[index] }),
    );
    const certificates = new Set(approvals.flatMap(({ certificate }) => certificate ?? []));
    expect(certificates.size).toBe(1);
    agreed.push({ ...written, signatures, certificate: [...certificates][0] });
  }

  /** Both parties ask at once for the PDF of the last agreed version, so that two instances may both set to work. */
  async function fetchPdf({ api, seats, agreed }) {
    const last = agreed.at(-1);
    await step("pdf", async () => {
      const address = `${api}/agreement.pdf?version=${last.version}`;
      const pdfs = await Promise.all(seats.map((seat) => insistOnBytes(address, asSeat(seat, signal))));
      last.pdf ??= pdfs[0];
      for (const pdf of pdfs) expect(sha256(pdf)).toBe(sha256(last.pdf));
    });
  }

  async function deleteRoom(deal) {
    await checkRoom(deal, signal);
    await step("delete", async () => {
      // A repeat finds that the manage link has gone with the room.
      const { status } = await insistOnReply(deal.manageUrl, { method: "DELETE", signal });
      expect(status).toBeOneOf([200, 404]);
    });
    deal.isDeleted = true;
  }

  async function makeDeal(isEven) {
    const { roomId, manageUrl } = await send("create", "POST", `${url}/api/v1/rooms`, null, { name: "Deal" });
    const deal = { roomId, manageUrl, api: `${url}/api/v1/rooms/${roomId}`, seats: [], comments: [], agreed: [] };
    // Every second Buyer has no key, and approves with its token alone.
    deal.seats.push(await sit(deal, PARTIES[0], await newKey()));
    deal.seats.push(await sit(deal, PARTIES[1], isEven ? await newKey() : undefined));
    await agree(deal, await review(deal, await write(deal, deal.seats[0], 1)));
    await fetchPdf(deal);
    await agree(deal, await write(deal, deal.seats[1], 3));
    await send("reissue", "POST", `${manageUrl}/participants/${PARTIES[1]}/token`, null, {});
    if (isEven) await deleteRoom(deal);
    // The amendment's PDF is first asked for now, so it may have to be made from a copy.
    await fetchPdf(deal);
    return deal;
  }

  const dealing = (async () => {
    // It takes two deals to have a room that was deleted and one that was not.
    while (isDealing || deals.length < 2) deals.push(await makeDeal(deals.length % 2 === 0));
  })().catch((error) => signal.aborted || (fault = error));

  const until = (isDone) => expect.poll(() => fault ?? isDone(), { interval: 5, timeout: MINUTE }).toBe(true);

  return {
    /** Resolves once this many more calls have been acknowledged. */
    async advance(count) {
      const wanted = acknowledgedCount + count;
      await until(() => acknowledgedCount >= wanted);
    },
    /**
     * Calls `crash` in the middle of a call: the next `step` of that name, or else the one after `skip` more. The call
     * is held back until `ready` resolves, and `crash` comes after a `share` of the time that such a call last took.
     */
    async interrupt(target, crash) {
      let isDone = false;
      aim = { ...target, crash, done: () => (isDone = true) };
      await until(() => isDone);
    },
    /**
     * Pass the servers that still run. Their clocks move past the pause between notices, and past any lease that a
     * killed server held.
     */
    async finish(...servers) {
      isDealing = false;
      await dealing;
      expect(fault).toBeUndefined();
      for (const server of servers) await server.advanceClock(2 * MINUTE);
      for (const deal of deals) await checkDeal({ url }, deal, signal);
      ending.abort();
    },
  };
}
