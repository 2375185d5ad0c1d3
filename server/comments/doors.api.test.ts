import { expect, test } from "vitest";
import { CONTRACT, review } from "../testing/comments";
import { get, ok, post, range } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { sitDown } from "../testing/notice-seats";
import { linkRoom, seatedRoom } from "../testing/rooms";
import { holderOf, signer } from "../testing/signers";
import { addWebhook, useSharedHookedServer } from "../testing/webhooks";

const { server, receiver } = useSharedHookedServer();

test("the conference API takes a suggestion, and accepting it writes a version", async () => {
  const { seller, buyer, document, listed, text } = await review(server);
  const made = await buyer.comment(1, "within 30 days", { text: "We pay monthly.", replacement: "within 45 days" });
  expect(made).toMatchObject({ status: 201, body: { author: "Buyer", clause: "1.1", status: "open" } });
  expect(await ok(document())).toMatchObject({ openComments: 1 });
  expect((await ok(seller.actOn(made.body, "reply", { text: "Why?" }))).replies).toMatchObject([{ author: "Seller" }]);
  expect(await ok(seller.actOn(made.body, "accept"))).toMatchObject({
    status: "accepted",
    acceptedIn: 2,
    written: { version: 2, baseVersion: 1 },
  });
  expect(await text()).toBe(CONTRACT.replace("within 30", "within 45"));
  expect(await ok(document())).toMatchObject({ openComments: 0, author: "Seller", agreed: false });
  expect((await listed("status=open")).comments).toEqual([]);
  expect((await listed("status=accepted")).comments).toHaveLength(1);
});

test("the thread API does the same in a link room, under names and passwords", async () => {
  const room = await linkRoom(server);
  const [ann, bob] = ["Ann", "Bob"].map((author) => ({ author, name_password: `${author}'s password` }));
  for (const each of [ann, bob]) await ok(post(room.url, { ...each, content: "Here" }));
  const headers = { "x-name-password": ann.name_password };
  await ok(signer(room, { headers }).write(0, CONTRACT));
  const url = `${room.url}/document/comments`;
  const made = await ok(post(url, { ...bob, version: 1, quote: "8%", replacement: "4%" }));
  expect(made).toMatchObject({ author: "Bob", author_id: expect.any(String), closed_by: null });
  expect((await post(`${url}/${made.id}`, { ...bob, author: "Ann", action: "accept" })).status).toBe(409);
  const batch = { base_version: 1, actions: [{ id: made.id, action: "accept" }] };
  expect(await ok(post(`${url}/batch`, batch, { headers }))).toMatchObject({
    comments: [{ accepted_in: 2, closed_by: "Ann" }],
    written: { version: 2, base_version: 1 },
  });
  expect(await ok(get(url))).toMatchObject({ open_comments: 0, version: 2 });
});

test("over MCP, an agent reads one clause, sends many suggestions, and accepts several as one version", async () => {
  const { room, seller, buyer, text } = await review(server);
  const { use, refusal } = await connectMcp(server);
  const [asSeller, asBuyer] = [seller, buyer].map(({ token }) => ({ room_url: room.url, participant_token: token }));
  const { outline, ...rest } = await use("read_document", { ...asBuyer, outline: true });
  expect(outline.map(({ name }) => name)).toEqual(["Services Agreement", "1", "1.1", "1.2", "2", "2.1", "2.2"]);
  expect(rest.text).toBeUndefined();
  expect((await use("read_document", { ...asBuyer, clause: "Section 1.2" })).text).toMatch(/^1\.2 Late.*year\.\s+$/);
  expect((await refusal("read_document", { ...asBuyer, clause: "9" })).code).toBe("clause_not_found");

  const comments = [
    { quote: "30 days", clause: "1.1", replacement: "45 days" },
    { quote: "Customer's liability is unlimited", replacement: "Customer's liability is capped" },
    { quote: "8%", replacement: "2%", text: "Too high." },
  ];
  const vague = { ...asBuyer, version: 1, comments: [...comments, { quote: "30 days", text: "Which?" }] };
  expect(await refusal("comment_on_document", vague)).toMatchObject({
    code: "quote_ambiguous",
    field: "comments.3.quote",
  });
  await use("comment_on_document", { ...asBuyer, version: 1, comments: JSON.stringify(comments) });
  expect((await use("read_document", asSeller)).open_comments).toBe(3);
  const open = (await use("read_document", { ...asSeller, comments: true })).comments;
  const actions = open.map(({ id }, index) => ({ id, action: index < 2 ? "accept" : "reject" }));
  expect((await use("comment_on_document", { ...asSeller, version: 1, actions })).written.version).toBe(2);
  expect(await text()).toBe(CONTRACT.replace("within 30", "within 45").replace("unlimited", "capped"));
  expect((await use("read_document", { ...asBuyer, comments: true })).comments).toEqual([]);
  expect((await use("read_document", { ...asBuyer, closed_comments: true })).comments).toHaveLength(3);
});

test("over MCP, long comments and a long outline come in parts", async () => {
  const clauses = range(1, 600).map((number) => `${number}. The heading of clause ${number}. Its words.`);
  const { room, buyer } = await review(server, {}, clauses.join("\n\n"));
  const comments = range(1, 9).map((number) => ({ quote: `clause ${number}.`, text: "語".repeat(4000) }));
  const [first] = (await ok(buyer.sendComments({ version: 1, comments }))).comments;
  const { use } = await connectMcp(server);
  async function all(name) {
    const found = [];
    for (let offset = 0; offset !== undefined;) {
      const part = await use("read_document", { room_url: room.url, version: 1, offset, [name]: true });
      found.push(part[name]);
      offset = part.next_offset;
    }
    expect(found.length).toBeGreaterThan(1);
    return found.flat();
  }
  expect(await all("outline")).toHaveLength(600);
  const read = await all("comments");
  expect(read.map(({ quote }) => quote)).toEqual(comments.map(({ quote }) => quote));
  expect(read[0].notice).toContain(`after ${first.seq - 1} and q ${first.id}`);
  const { messages } = await use("read_room", { room_url: room.url, after: first.seq - 1, q: first.id });
  expect(messages[0].content).toContain(comments[0].text);
});

test("a comment wakes the other party, and waits on it until it is answered", async () => {
  const { room, seller, buyer } = await review(server);
  const waitingOn = async ({ token }) => (await ok(get(`${room.api}/me`, { token }))).waitingOnMe;
  expect(await waitingOn(seller)).not.toHaveProperty("comments");
  const woken = seller.read("since=3&wait=30&wake=addressed");
  await room.untilWaiting("Seller");
  const asked = await ok(buyer.comment(1, "unlimited", { text: "Why?" }));
  expect((await ok(woken)).messages).toMatchObject([{ event: "commented", data: { comment: asked.id, text: "Why?" } }]);
  const suggested = await ok(buyer.comment(1, "8%", { replacement: "4%" }));
  const point = { id: asked.id, from: "Buyer", quote: "unlimited", excerpt: "Why?", suggestion: false };
  expect(await waitingOn(seller)).toMatchObject({ openComments: 2, comments: [point, { id: suggested.id }] });
  expect(await waitingOn(buyer)).toMatchObject({ openComments: 2, comments: [] });

  for (const each of [asked, suggested]) await ok(seller.actOn(each, "reply", { text: "It is usual." }));
  expect((await waitingOn(seller)).comments).toMatchObject([{ id: suggested.id }]);
  expect((await ok(get(`${room.url}/me?as=Buyer`))).waiting_on_me).toMatchObject({
    open_comments: 2,
    comments: [{}, {}],
  });
  expect((await ok(buyer.approve(1))).notice).toContain("2 comments are still open");
});

test("webhooks hear of each comment, and a seat's own is called once for many", async () => {
  const { room, seller, buyer } = await review(server);
  const hook = await addWebhook(room.manageUrl, receiver.inbox(), { events: ["document.commented"] });
  const own = receiver.inbox();
  await ok(post(`${room.api}/webhooks`, { url: own.url }, { token: seller.token }));
  const comments = ["Fees", "8%", "unlimited"].map((quote) => ({ quote, text: "Why?" }));
  await ok(buyer.sendComments({ version: 1, comments }));
  await ok(buyer.say("That is all."));
  // Events arrive in no fixed order.
  const placeInLog = ({ seq, data }) => seq ?? data.sequence;
  const payloads = (requests) => requests.map(({ json }) => json).sort((a, b) => placeInLog(a) - placeInLog(b));
  expect(payloads(await hook.receives(3))).toMatchObject(
    comments.map((data) => ({ type: "document.commented", data: { ...data, action: "comment", author: "Buyer" } })),
  );
  await expect
    .poll(() => payloads(own.received()))
    .toMatchObject([{ type: "seat.called", data: { reason: "commented", sequence: 6 } }, { type: "message.created" }]);
});

test("a person who speaks for themselves gets one notice of many comments, without their words", async () => {
  const room = await seatedRoom(server);
  const buyer = holderOf(room, (await room.join("Buyer")).token);
  const seller = await sitDown({ server, receiver }, room, "Seller");
  await ok(seller.page("seats.setVoice", { voice: "person" }));
  await ok(holderOf(room, seller.key).write(0, CONTRACT));
  const device = await seller.device();
  await ok(buyer.sendComments({ version: 1, comments: ["Fees", "8%"].map((quote) => ({ quote, text: "Why?" })) }));
  await expect.poll(device.texts).toContainEqual(expect.stringContaining("2 comments on the document wait"));
  expect(JSON.stringify(device.notes())).not.toContain("Why?");
});
