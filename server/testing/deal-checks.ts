import { decodeJwt } from "jose";
import { expect } from "vitest";
import { sha256 } from "./files";
import { insist, insistOnBytes, insistOnReply } from "./insist";
import { verified } from "./pdfs";

// These checks compare what a server holds with what it acknowledged of a deal, which deal-traffic.ts makes.

export const PARTIES = ["Seller", "Buyer"];

const agreedNotice = (version) => `Version ${version} of the document is agreed by "Seller" and "Buyer".`;

export const asSeat = ({ token }, signal) => ({ headers: { authorization: `Bearer ${token}` }, signal });

/** Checks that each comment, reply, version and approval is in the room once. */
export async function checkRoom({ api, comments, agreed }, signal) {
  const read = (path) => insist(api + path, { signal });
  expect((await read("/document/comments")).comments).toMatchObject(comments);
  expect((await read("/document/versions")).versions).toHaveLength(agreed.at(-1).version);
  const events = (await read("/messages?since=0")).messages.map(({ event }) => event);
  const review = ["commented", "comment_replied", "commented", "written", "comment_closed"];
  const agreeing = ["approved", "approved", "agreed"];
  const once = ["joined", "joined", "written", ...review, ...agreeing, "written", ...agreeing];
  expect(events.slice(0, once.length)).toEqual(once);
  // Reissuing takes no retry key, so a repeated call makes another token.
  expect(new Set(events.slice(once.length))).toEqual(new Set(["token_reissued"]));
}

/** Checks that a party's token opens each agreed version as it was acknowledged, in the room or in its copy. */
async function checkProofs({ api, agreed }, seat, signal) {
  const init = asSeat(seat, signal);
  const parties = PARTIES.map((name) => ({ name, approved: true }));
  for (const { version, text, file, certificate, pdf } of agreed) {
    const stored = { text, files: [file], parties, agreed: true };
    expect(await insist(`${api}/document?version=${version}`, init)).toMatchObject(stored);
    expect(await insist(`${api}/certificate?version=${version}`, init)).toMatchObject({ jws: certificate, text });
    expect(sha256(await insistOnBytes(`${api}/files/${file.id}`, init))).toBe(file.sha256);
    expect(sha256(await insistOnBytes(`${api}/agreement.pdf?version=${version}`, init))).toBe(sha256(pdf));
  }
}

/** Checks that a PDF verifies, and holds the acknowledged certificate with the very signatures that were sent. */
async function checkPdf(server, seats, { text, certificate, signatures, pdf }) {
  const parties = seats.map(({ key }) => (key ? { fingerprint: key.fingerprint } : {}));
  const findings = { jws: certificate, text, notAttached: [], isKeyKnown: true, signatures: { problems: [], parties } };
  expect(await verified(server, pdf)).toMatchObject(findings);
  expect(decodeJwt(certificate).parties.map(({ signature }) => signature)).toEqual(signatures);
}

/** A notice may come twice, and one that a newer notice has replaced may never come. */
async function checkNotices({ seats, agreed }) {
  const notices = agreed.map(({ version }) => agreedNotice(version));
  for (const { device } of seats) {
    const texts = () => device.notes().map(({ text }) => text);
    await expect.poll(texts).toContain(notices.at(-1));
    expect([`"${PARTIES[1]}" has taken a seat.`, ...notices]).toEqual(expect.arrayContaining(texts()));
  }
}

export async function checkDeal(server, deal, signal) {
  const { api, seats, agreed, isDeleted } = deal;
  for (const each of agreed) await checkPdf(server, seats, each);
  for (const seat of seats) await checkProofs(deal, seat, signal);
  // The Buyer's token was reissued, so it holds a copy even while the room lasts.
  for (const seat of isDeleted ? seats : seats.slice(1)) {
    const versions = agreed.map(({ version }) => ({ version }));
    expect(await insist(`${api}/copy`, asSeat(seat, signal))).toMatchObject({ participantId: seat.id, versions });
  }
  // A tombstone answers 410 only for a day, which a long run's clock may pass.
  if (isDeleted) return expect((await insistOnReply(api, { signal })).status).toBeOneOf([404, 410]);
  await checkRoom(deal, signal);
  await checkNotices(deal);
}
