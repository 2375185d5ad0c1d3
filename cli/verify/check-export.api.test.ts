import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { get, ok, post } from "../../server/testing/http";
import { linkRoom, seatedRoom, useSharedServer } from "../../server/testing/rooms";
import { signer, takeSeat } from "../../server/testing/signers";
import { checkCertificate } from "./check-certificate";
import { checkExport } from "./check-export";
import { savedExport } from "./saved-export";

const server = useSharedServer();

/** Gives a check of the room's export as it is now, after `change` has had its way with a copy of it. */
async function exportOf(room) {
  const urls = [`${room.api}/certificate`, `${server.url}/.well-known/jwks.json`, `${room.url}/export.json`];
  const [{ jws }, keys, honest] = await Promise.all(urls.map((url) => ok(get(url))));
  const payload = await checkCertificate(jws, keys);
  return async (change = () => {}) => {
    const record = structuredClone(honest);
    change(record.document.versions, record);
    return checkExport(savedExport.parse(record), { jws, payload, keys });
  };
}

let check;

/**
 * Version 1 is a draft, which two Guarantors join late and the first Buyer approves before it is replaced. The second
 * Buyer writes version 2, which is agreed. Version 3 is an amendment that Seller declines, and version 4 is agreed.
 */
beforeAll(async () => {
  const terms = ["rent", "deposit"].map((key) => ({ key, min: 1, max: 9, step: 1 }));
  const room = await seatedRoom(server, { maxParticipants: 3, terms });
  const offer = (rent, more) => ({ values: { rent, deposit: 2 }, ...more });
  const [seller, firstBuyer] = [await takeSeat(server, room, "Seller"), await takeSeat(server, room, "Buyer")];
  await ok(seller.write(0, offer(9, { note: "A start" })));
  await takeSeat(server, room, "Guarantor");
  await ok(post(`${room.manageUrl}/seats/reopen`, { participant: "Guarantor" }));
  await takeSeat(server, room, "Guarantor");
  await ok(firstBuyer.approve(1));
  await ok(post(`${room.manageUrl}/seats/reopen`, { participant: "Buyer" }));
  const buyer = await takeSeat(server, room, "Buyer");
  await ok(buyer.write(1, offer(5, { parties: ["Seller", "Buyer"] })));
  for (const party of [buyer, seller]) await ok(party.approve(2));
  await ok(buyer.write(2, offer(3)));
  await ok(buyer.approve(3));
  await ok(seller.approve(3, { approve: false }));
  await ok(buyer.write(3, offer(4)));
  for (const party of [buyer, seller]) await ok(party.approve(4));
  check = await exportOf(room);
});

function reverseKeys(value) {
  if (value === null || typeof value !== "object") return;
  Object.values(value).forEach(reverseKeys);
  if (Array.isArray(value)) return;
  for (const [key, each] of Object.entries(value).reverse()) {
    delete value[key];
    value[key] = each;
  }
}

test("an honest export with a replaced seat and a decline verifies, also with its keys in another order", async () => {
  expect(await check()).toMatchObject({ agreed_version: 4 });
  expect(await check((_, record) => reverseKeys(record))).toMatchObject({ agreed_version: 4 });
});

const swapIds = ([one, other]) => ([one.id, other.id] = [other.id, one.id]);
const lineOf = ({ messages }, event) => messages.find((line) => line.event === event);
const stranger = () => ({ id: randomUUID(), name: "Stranger", approved: false });

test.each([
  ["a line's data is changed", (_, record) => (lineOf(record, "approved").data.version = 2)],
  ["a line's data is stripped", (_, record) => delete lineOf(record, "agreed").data],
  ["every line's data is stripped", (_, { messages }) => messages.forEach((line) => delete line.data)],
  ["a line's data gains a key", (_, record) => (lineOf(record, "agreed").data.more = 1)],
  ["a draft's ids are swapped", ([draft]) => swapIds(draft.parties)],
  ["an agreed version's ids are swapped", ([, agreed]) => swapIds(agreed.parties)],
  ["the ids are stripped", (versions) => versions.flatMap(({ parties }) => parties).forEach((each) => delete each.id)],
  [
    "the first holder of a name stands in for the second",
    ([draft, agreed]) => (agreed.parties[1].id = draft.parties[1].id),
  ],
  ["a version is given to the first holder of a name", ([draft, agreed]) => (agreed.authorId = draft.parties[1].id)],
  ["a draft gains a party", ([draft]) => draft.parties.push(stranger())],
  ["a draft lists a party twice", ([draft]) => draft.parties.push(draft.parties[2])],
  ["a draft loses a party", ([draft]) => draft.parties.shift()],
  ["a party that came late is renamed", ([draft]) => (draft.parties[2].name = "Stranger")],
  [
    "an agreed version gains a party",
    ([draft, agreed]) => agreed.parties.push({ ...draft.parties[2], approved: true }),
  ],
  ["an agreed version loses a party", ([, agreed]) => agreed.parties.pop()],
  ["a withdrawn approval is put back", ([draft]) => (draft.parties[1].approved = true)],
  ["a decline is hidden", ([, , amendment]) => delete amendment.parties[0].declined],
  ["a decline is made up", ([draft]) => (draft.parties[0].declined = true)],
  ["the room gains a requirement", (_, { room }) => (room.require = ["person"])],
])("an export fails if %s", async (_, change) => {
  await expect(check(change)).rejects.toThrow(/^Not verified. In the export/);
});

test("a link room's export verifies though a name was first used after the version was written", async () => {
  const room = await linkRoom(server);
  const as = (name) => signer(room, { headers: { "x-name-password": `for ${name}` } });
  await ok(as("Opener").write(0, "Price: 900"));
  await ok(room.say("Guest", "Hello"));
  await ok(room.say("Bystander", "Hello"));
  await ok(as("Guest").write(1, { text: "Price: 800", parties: ["Opener", "Guest"] }));
  for (const name of ["Opener", "Guest"]) await ok(as(name).approve(2));
  const checkLinkRoom = await exportOf(room);
  expect(await checkLinkRoom()).toMatchObject({ agreed_version: 2 });
  await expect(checkLinkRoom(([draft]) => draft.parties.push(stranger()))).rejects.toThrow(/^Not verified/);
});
