// @module-tag postgres
import { describe, expect, test } from "vitest";
import { checkCertificate } from "../../cli/verify/check-certificate";
import { checkExport } from "../../cli/verify/check-export";
import { savedExport } from "../../cli/verify/saved-export";
import { CONTRACT, review } from "../testing/comments";
import { upload } from "../testing/files";
import { del, get, ok, outcome, post, times, withKey } from "../testing/http";
import { useServer } from "../testing/rooms";
import { dumpTables } from "../testing/seed";
import { takeSeat } from "../testing/signers";

const server = useServer();
const edit = (old, words) => ({ edits: [{ old, new: words }] });

describe("a suggestion", () => {
  test("outlives changes to other clauses and new numbers, and keeps the version's files", async () => {
    const { room, seller, buyer, commentNow, document } = await review(server);
    const made = await ok(buyer.comment(1, "30 days", { clause: "2.2", replacement: "90 days" }));
    const changed = CONTRACT.replace("8%", "9%")
      .replace("## 2. Liability", "## 2. Term\n\n2.1 It starts in 30 days.\n\n## 3. Liability")
      .replace("2.1 The", "3.1 The")
      .replace("2.2", "3.2");
    const file = await ok(upload(room.api, "plan.txt", "A plan", { token: seller.token }));
    await ok(seller.write(1, { text: changed, files: [file.id] }));
    expect(await commentNow(made)).toMatchObject({ clause: "3.2", outdated: false, version: 1 });
    expect(await outcome(seller.actOn(made, "accept", { baseVersion: 1 }))).toBe("409 stale_version");
    expect((await ok(seller.actOn(made, "accept"))).notice).toContain("since version 1");
    expect(await ok(document())).toMatchObject({
      text: changed.replace("with 30", "with 90"),
      files: [{ id: file.id }],
    });
  });

  test("is outdated when its words go, although another clause has them, and returns with them", async () => {
    const { seller, buyer, commentNow, listed, document } = await review(server);
    const made = await ok(buyer.comment(1, "30 days", { occurrence: 1, replacement: "45 days" }));
    await ok(seller.write(1, edit("within 30 days", "at once")));
    expect((await listed("status=outdated")).comments).toMatchObject([{ status: "open", outdated: true, place: null }]);
    expect((await ok(document())).openComments).toBe(1);
    expect(await outcome(seller.actOn(made, "accept"))).toBe("409 comment_outdated");
    const late = await ok(buyer.comment(1, "within 30 days", { text: "Sent before I saw version 2." }));
    expect(late.outdated).toBe(true);
    await ok(seller.write(2, CONTRACT));
    expect(await commentNow(made)).toMatchObject({ outdated: false, place: made.place });
  });

  test("for the same words as another is its alternative, and only one is accepted, also in a race", async () => {
    const { seller, buyer, listed, text } = await review(server);
    const one = await ok(buyer.comment(1, "8%", { replacement: "4%" }));
    const other = await ok(buyer.comment(1, "interest of 8% a year", { replacement: "no interest" }));
    const question = await ok(buyer.comment(1, "8%", { text: "Why so much?" }));
    expect((await listed()).comments.map(({ alternatives }) => alternatives)).toEqual([[other.id], [one.id], []]);
    const both = [one, other].map(({ id }) => ({ id, action: "accept" }));
    expect(await outcome(seller.sendComments({ actions: both }))).toBe("409 suggestions_overlap");

    const outcomes = await times(6, (index) => outcome(seller.actOn([one, other][index % 2], "accept")));
    expect(outcomes.sort()).toEqual(["200", ...Array(5).fill("409 comment_closed")]);
    const { comments, version, openComments } = await listed();
    expect(comments.map(({ status }) => status).sort()).toEqual(["accepted", "open", "superseded"]);
    expect([version, openComments, comments[2].id]).toEqual([2, 1, question.id]);
    const { quote, replacement } = comments.find(({ status }) => status === "accepted");
    expect(await text()).toBe(CONTRACT.replace(quote, replacement));
  });

  test("that is accepted while others write loses nobody's change", async () => {
    const { seller, buyer, text } = await review(server);
    const words = ["Invoices", "Late sums", "Either party", "Services"];
    const comments = words.map((quote) => ({ quote, replacement: `${quote} ($&)` }));
    const made = (await ok(buyer.sendComments({ version: 1, comments }))).comments;
    const [written] = await Promise.all([
      buyer.write(1, edit("8%", "7%")),
      ...made.map((each) => ok(seller.actOn(each, "accept"))),
    ]);
    const base = written.status === 201 ? CONTRACT.replace("8%", "7%") : CONTRACT;
    expect(await text()).toBe(words.reduce((all, quote) => all.replace(quote, () => `${quote} ($&)`), base));
  });

  test("on an agreed version writes an amendment, which nobody has approved", async () => {
    const { seller, buyer, document } = await review(server);
    for (const party of [seller, buyer]) await ok(party.approve(1));
    await ok(seller.actOn(await ok(buyer.comment(1, "8%", { replacement: "4%" })), "accept"));
    const parties = [{ approved: false }, { approved: false }];
    expect(await ok(document())).toMatchObject({ version: 2, agreed: false, agreedVersion: 1, parties });
  });
});

test("only its author resolves a comment, and only another party accepts or rejects", async () => {
  const first = { text: CONTRACT, parties: ["Seller", "Buyer"] };
  const { room, seller, buyer } = await review(server, { maxParticipants: 3 }, first);
  const adviser = await takeSeat(server, room, "Adviser");
  const asked = await ok(buyer.comment(1, "unlimited", { text: "Why?" }));
  const suggested = await ok(buyer.comment(1, "8%", { replacement: "4%" }));
  const elsewhere = await review(server);
  for (const [seat, comment, action, expected] of [
    [seller, asked, "resolve", "403 not_your_comment"],
    [seller, suggested, "resolve", "403 not_your_comment"],
    [seller, asked, "reject", "409 not_a_suggestion"],
    [seller, asked, "reply", "400 invalid_request"],
    [buyer, suggested, "accept", "403 own_suggestion"],
    [buyer.person, suggested, "reject", "403 own_suggestion"],
    [adviser, suggested, "accept", "403 not_a_party"],
    [adviser, suggested, "reject", "403 not_a_party"],
    [elsewhere.seller, suggested, "accept", "404 comment_not_found"],
    [seller, { id: "nothing" }, "accept", "404 comment_not_found"],
    [seller, { id: suggested.id.toUpperCase() }, "reject", "200"],
    [seller, suggested, "accept", "409 comment_closed"],
    [buyer.person, asked, "resolve", "200"],
  ])
    expect(await outcome(seat.actOn(comment, action)), `${action} of ${comment.quote}`).toBe(expected);
});

test("a retry does nothing twice, and a batch with one fault does nothing", async () => {
  const { seller, buyer, listed } = await review(server);
  const comments = [{ quote: "8%", replacement: "4%" }];
  const replies = await times(4, () => ok(buyer.sendComments({ version: 1, comments }, withKey("a"))));
  const [id, ...others] = new Set(replies.map((reply) => reply.comments[0].id));
  expect(others).toEqual([]);
  const changed = { version: 1, comments: [{ quote: "8%", replacement: "5%" }] };
  expect((await buyer.sendComments(changed, withKey("a"))).status).toBe(409);

  const actions = [{ id, action: "accept" }];
  const faulty = await seller.sendComments({ version: 1, actions, comments: [{ quote: "Not there", text: "?" }] });
  expect(faulty.body.error).toMatchObject({ code: "quote_not_found", field: "comments.0.quote" });
  expect(await listed()).toMatchObject({ version: 1, openComments: 1 });
  const accepted = await times(3, () => ok(seller.sendComments({ actions }, withKey("b"))));
  expect(accepted.map(({ written }) => written.version)).toEqual([2, 2, 2]);
  expect(await listed()).toMatchObject({ version: 2, openComments: 0, comments: [{ id }] });
});

test("a paused or closed room takes no comment, and one who has left writes none", async () => {
  const { room, seller, buyer, listed } = await review(server);
  const made = await ok(buyer.comment(1, "8%", { replacement: "4%" }));
  const attempts = () =>
    Promise.all([seller.comment(1, "8%", { text: "Hm." }), seller.actOn(made, "accept")].map(outcome));
  await ok(post(`${room.manageUrl}/pause`));
  expect(await attempts()).toEqual(Array(2).fill(expect.stringContaining("room_paused")));
  await ok(post(`${room.manageUrl}/resume`));
  await ok(buyer.leave());
  expect(await outcome(buyer.actOn(made, "resolve"))).toContain("participant_left");
  await ok(post(`${room.manageUrl}/close`));
  expect(await attempts()).toEqual(["409 room_closed", "409 room_closed"]);
  expect((await listed()).comments).toMatchObject([{ status: "open" }]);
});

test("comments are in both exports and in the certificate's digest, and are erased with the room", async () => {
  const { room, seller, buyer, certificate } = await review(server);
  const made = await ok(buyer.comment(1, "unlimited", { text: "A telltale question", replacement: "telltale words" }));
  await ok(seller.actOn(made, "reply", { text: "A telltale answer" }));
  expect(await outcome(seller.approve(1, { commentsSeen: made.seq - 1 }))).toBe("409 unseen_comments");
  for (const party of [seller, buyer]) await ok(party.approve(1, { commentsSeen: made.seq }));
  expect((await get(`${room.url}/export.md`)).text).toMatch(/telltale words.*telltale question[^]*telltale answer/);

  const [{ jws }, keys] = [await ok(certificate()), await ok(get(`${server.url}/.well-known/jwks.json`))];
  const proof = { jws, keys, payload: await checkCertificate(jws, keys) };
  const record = await ok(get(`${room.url}/export.json`));
  await checkExport(savedExport.parse(record), proof);
  record.messages.find(({ event }) => event === "commented").data.replacement = "other words";
  await expect((async () => checkExport(savedExport.parse(record), proof))()).rejects.toThrow();

  await ok(del(room.manageUrl));
  await server.restart({ whileStopped: async (db) => expect(await dumpTables(db)).not.toContain("telltale") });
  expect((await ok(get(`${room.api}/document`, { token: buyer.token }))).text).toBe(CONTRACT);
});
