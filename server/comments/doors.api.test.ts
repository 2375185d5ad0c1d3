import { expect, test } from "vitest";
import { CONTRACT, review } from "../testing/comments";
import { get, ok, post, range } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { linkRoom, useSharedServer } from "../testing/rooms";
import { signer } from "../testing/signers";

const server = useSharedServer();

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
    for (let offset = 0; offset !== undefined; ) {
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
