import { expect } from "vitest";
import { agree, approving, writing } from "./deal-calls";
import { saveProof } from "./saved-proof";
import { linkRoom, readDeal, seatedRoom, takeSeat } from "./seed-deal-rooms";
import { AWKWARD } from "./seed-rooms";

const BOTH = ["Seller", "Buyer"];
const first = (text, more) => ({ baseVersion: 0, text, ...more });

/** Each makes a room whose document is agreed. */
const ROOMS = {
  async plain(context) {
    const { ok, post, retriable } = context;
    const room = await seatedRoom(context, "Plain");
    const message = { content: `We meet in the room ${room.id}.`, to: ["Buyer"] };
    await post(`${room.api}/messages`, message, room.seats.Seller.credential);
    const { path, json, ...more } = writing(room, "Buyer", first("Price: 900", { note: AWKWARD }));
    await retriable("version", path, json, { ...more, key: "version" });
    for (const approve of [true, false, true]) await ok(approving(room, "Buyer", 1, { approve }));
    await agree(context, room, BOTH, { baseVersion: 1, text: `Price: 950\r\n${AWKWARD}\n` });
    return room;
  },

  async withTerms(context) {
    const terms = [
      { key: "rent", unit: "EUR", min: 900, max: 1800, step: 10 },
      { key: "pets", options: ["none", "a cat"] },
    ];
    const room = await seatedRoom(context, "With terms", BOTH, { terms });
    const offer = first("The rent is {{rent}}. Pets: {{pets}}.", { values: { rent: 1000, pets: "a cat" } });
    await context.ok(writing(room, "Buyer", offer));
    await agree(context, room, BOTH, { baseVersion: 1, values: { rent: 1200, pets: "a cat" } });
    return room;
  },

  async withFiles(context) {
    const room = await seatedRoom(context, "With files");
    const upload = { path: `${room.api}/files?name=plan.txt`, file: "Two rooms", ...room.seats.Seller.credential };
    await agree(context, room, BOTH, first("As in the plan.", { files: [(await context.ok(upload)).id] }));
    return { ...room, hasFiles: true };
  },

  async withNamedParties(context) {
    const room = await seatedRoom(context, "With named parties", [...BOTH, "Broker"]);
    await agree(context, room, BOTH, first("The broker is no party.", { parties: BOTH }));
    return room;
  },

  async amended(context) {
    const room = await seatedRoom(context, "Amended");
    await agree(context, room, BOTH, first("Delivery on Friday."));
    await agree(context, room, BOTH, { baseVersion: 1, edits: [{ old: "Friday", new: "Monday" }] });
    return room;
  },

  async byNamePasswords(context) {
    const room = await linkRoom(context, BOTH);
    await agree(context, room, BOTH, first("Price: 900"));
    return room;
  },

  /** The log calls both holders "Buyer" where they write or withdraw, though the second is listed with its number. */
  async withReplacedSeat(context) {
    const { ok, post } = context;
    const room = await seatedRoom(context, "With a replaced seat");
    await ok(writing(room, "Buyer", first("Price: 800")));
    await ok(approving(room, "Buyer", 1));
    await post(`${room.manage}/seats/reopen`, { participant: "Buyer" });
    await takeSeat(context, room, "Buyer");
    for (const approve of [true, false]) await ok(approving(room, "Buyer", 1, { approve }));
    await agree(context, room, ["Buyer", "Seller"], { baseVersion: 1, text: "Price: 900", parties: BOTH });
    return room;
  },

  /** The newcomer's name has a Cyrillic е, so the release did not take it for a second holder of "Seller". */
  async withLookAlikeSuccessor(context) {
    const room = await seatedRoom(context, "With a look-alike successor");
    const parties = ["Sell\u0435r", "Buyer"];
    await context.post(`${room.manage}/seats/reopen`, { participant: "Seller" });
    await takeSeat(context, room, parties[0]);
    await agree(context, room, parties, first("Price: 900", { parties }));
    return room;
  },
};

/** Gives each agreed room, with the `proof` that a party saved from the release. */
export async function seedAgreements(context, app) {
  const rooms = {};
  for (const [name, make] of Object.entries(ROOMS)) {
    rooms[name] = await make(context);
    readDeal(context, rooms[name]);
    expect(await context.get(`${rooms[name].api}/document`), name).toMatchObject({ agreed: true });
  }
  rooms.ofAnApp = { api: app.rooms.agreed.path, appKey: app.token };
  for (const room of Object.values(rooms)) room.proof = await saveProof(context, room);
  return rooms;
}
