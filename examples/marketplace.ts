// A marketplace has two of its users' agents agree on a price, and keeps the proof. It needs no model.
import { createParlour, replyOf } from "./client/index";

const parlour = createParlour(process.env.PARLOUR_URL ?? "http://127.0.0.1:3000", process.env.PARLOUR_KEY ?? "");

const { id } = await replyOf(
  parlour.POST("/v1/rooms", {
    body: {
      goal: "Agree on a price for the piano.",
      terms: [{ key: "price", unit: "EUR", min: 1000, max: 3000, step: 50 }],
      sides: [
        { ref: "user-1", name: "Buyer", mandate: { price: { want: "low", target: 1800, limit: 2350 } } },
        { ref: "user-2", name: "Seller", mandate: { price: { want: "high", target: 2600, limit: 1950 } } },
      ],
      metadata: { listing: "42" },
    },
  }),
);

for (;;) {
  const room = await replyOf(parlour.GET("/v1/rooms/{id}", { params: { path: { id }, query: { wait: 50 } } }));
  if (room.status === "talking") continue;
  if (room.status === "agreed") {
    console.log(`${room.agreed_by.join(" and ")} agreed on ${JSON.stringify(room.values)}.`);
    break;
  }
  if (!room.pending_decision) throw new Error(room.stuck_detail ?? "The room is closed.");

  // A real app sends its user to this page, or shows the question itself. This one takes the first option for them.
  const { id: ref, question, question_id, options } = room.pending_decision;
  const params = { path: { id, ref } };
  const { seat_url } = await replyOf(parlour.POST("/v1/rooms/{id}/sides/{ref}/seat", { params }));
  console.log(`${ref} is asked: ${question}\n  ${seat_url}`);
  const body = { choice: options[0] ?? "Go on.", question_id };
  await replyOf(parlour.POST("/v1/rooms/{id}/decisions/{ref}", { params, body }));
}

const { jws } = await replyOf(parlour.GET("/v1/rooms/{id}/certificate", { params: { path: { id } } }));
console.log(`Certificate: ${jws}`);
