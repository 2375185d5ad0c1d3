import { agree, approving, fromPage, writing } from "./deal-calls";
import { linkRoom, readDeal, seatedRoom, takeSeat } from "./seed-deal-rooms";

const DRAFT = { baseVersion: 0, text: "Price: 900" };

/** Buyer has written version 1 and approved it. */
async function approvedByBuyer({ ok }, room) {
  await ok(writing(room, "Buyer", DRAFT));
  await ok(approving(room, "Buyer", 1));
  return room;
}

/** Each makes a room that the release left in the middle of something. */
const ROOMS = {
  halfApproved: async (context) => approvedByBuyer(context, await seatedRoom(context, "Half approved")),

  async approverRemoved(context) {
    const room = await approvedByBuyer(context, await seatedRoom(context, "Approver removed"));
    await context.ok({ method: "DELETE", path: `${room.manage}/participants/Buyer` });
    return room;
  },

  async approverReissued(context) {
    const room = await approvedByBuyer(context, await seatedRoom(context, "Approver's token reissued"));
    await context.post(`${room.manage}/participants/Buyer/token`);
    return room;
  },

  /** A member claims the room, shuts its guest out, and becomes the other party by posting. */
  async approverShutOut(context, { token }) {
    const room = await approvedByBuyer(context, await linkRoom(context, ["Buyer"]));
    const headers = { "x-manage-token": room.manage.split("/").at(-1) };
    await context.post(`/${room.id}/claim`, { revoke_links: true }, { token, headers, key: "shut out" });
    await context.post(`/${room.id}`, { content: "From a member" }, { token });
    room.seats.Seller = { credential: { token } };
    return { ...room, reader: { token } };
  },

  async amendmentLeavesOut(context) {
    const names = ["Seller", "Buyer", "Guarantor"];
    const room = await seatedRoom(context, "An amendment leaves a party out", names);
    await agree(context, room, names, DRAFT);
    await context.ok(writing(room, "Buyer", { baseVersion: 1, text: "Price: 1", parties: ["Seller", "Buyer"] }));
    await context.ok(approving(room, "Buyer", 2));
    return room;
  },

  /** The second name has a Cyrillic е. */
  lookAlikes: (context) => seatedRoom(context, "Look-alikes", ["Seller", "Sell\u0435r", "Buyer"]),

  /** Three links to a seat's page: one that an agent was given, and two that a person has always had. */
  async threeLinks(context) {
    const room = await seatedRoom(context, "Three links", ["Agent"], { maxParticipants: 3 });
    await takeSeat(context, room, "Person", { voice: "person" });
    const { pageKey } = await takeSeat(context, room, "Handed over", { voice: "person" });
    const { result } = await context.ok(fromPage(room, pageKey, "seats.setVoice", { voice: "agent" }));
    room.seats["Handed over"].credential = { token: result.data.token };
    await context.ok(writing(room, "Handed over", DRAFT));
    return room;
  },

  /** Seller's agent has asked its person a question, and Buyer's has asked its person to approve. */
  async peopleAsked(context) {
    const room = await seatedRoom(context, "People asked", ["Seller"]);
    await takeSeat(context, room, "Buyer", { personApproves: true });
    await approvedByBuyer(context, room);
    const question = { content: "Is 900 enough?", options: ["Yes", "No"] };
    await context.post(`${room.api}/corner`, question, room.seats.Seller.credential);
    for (const { credential } of Object.values(room.seats)) context.read(`${room.api}/corner`, credential);
    return room;
  },

  async withStandingVote(context) {
    const room = await seatedRoom(context, "With a standing vote");
    await context.server.advanceClock(60_000);
    await context.post(`${room.api}/close`, { summary: "We drop it." }, room.seats.Buyer.credential);
    return room;
  },
};

export async function seedOpenDeals(context, team) {
  const rooms = {};
  for (const [name, make] of Object.entries(ROOMS)) {
    rooms[name] = await make(context, team);
    const { documentVersion } = await context.get(rooms[name].api, rooms[name].reader);
    if (documentVersion) readDeal(context, rooms[name], rooms[name].reader);
    else context.read(rooms[name].api);
  }
  return rooms;
}
