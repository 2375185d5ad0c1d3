import { randomUUID } from "node:crypto";
import type { Transaction } from "../platform/database/database";
import type { Prisma } from "../platform/database/generated/client";
import type { RoomDraft } from "../room/changes/room-draft";
import { outcomeOf } from "../room/room-view";
import type { CommitHook } from "../room/services";
import { wantsMessage } from "./filters";
import { endedSeatIds, seatEventsIn } from "./seat-events";
import type { WebhookEvent } from "./webhook-event";

export const DELIVERY_JOB = "deliveries";

export function newDelivery(endpointId: string, event: WebhookEvent, now: Date): Prisma.WebhookDeliveryCreateManyInput {
  const { id: eventId = randomUUID(), type, roomId, line, data } = event;
  const queue = {
    status: "pending",
    oneShot: false,
    attemptCount: 0,
    attempts: [],
    createdAt: now,
    // A room's times never go backwards, so they can be in the future after the system clock is set back.
    dueAt: new Date(Math.min(+now, Date.now())),
  } as const;
  return { ...queue, endpointId, eventId, type, roomId, data, messageSeq: line?.seq };
}

function eventsIn({ room, lines, events, addedParticipantIds }: RoomDraft): WebhookEvent[] {
  const event = (type: string, data: Prisma.InputJsonObject): WebhookEvent => ({
    type,
    roomId: room.id,
    id: randomUUID(),
    data,
  });
  const arrivals = room.participants
    .filter(({ id }) => addedParticipantIds.has(id))
    .map(({ id, name }) => event("participant.joined", { participant_id: id, name }));
  const logged = lines.flatMap(({ line }) => {
    if (line.role !== "system") return { type: "message.created", roomId: room.id, id: line.id, line };
    if (line.event !== "closed") return [];
    const outcome = outcomeOf(room);
    return event("room.closed", {
      reason: room.closedReason,
      agreement: outcome.agreement,
      agreed_by: outcome.agreedBy,
      agreed_version: outcome.agreedVersion ?? null,
      agreement_by: outcome.agreementBy ?? null,
      sequence: line.seq,
    });
  });
  return [...arrivals, ...logged, ...events.map(({ type, data }) => event(type, data))];
}

async function queueDeliveries(tx: Transaction, draft: RoomDraft): Promise<void> {
  const roomId = draft.room.id;
  const ended = endedSeatIds(draft);
  if (ended.length > 0) await tx.webhookEndpoint.deleteMany({ where: { roomId, seatId: { in: ended } } });
  const events = eventsIn(draft);
  if (events.length + draft.lines.length + draft.participantChanges.size === 0) return;
  const endpoints = await tx.webhookEndpoint.findMany({ where: { roomId, disabledAt: null } });
  const forSeat = endpoints.some(({ seatId }) => seatId) ? await seatEventsIn({ tx, draft }) : undefined;
  const data = endpoints.flatMap((endpoint) => {
    const subscribed = events.filter(
      ({ type, line }) => endpoint.events.includes(type) && (!line || wantsMessage(endpoint, line)),
    );
    const wanted = endpoint.seatId && forSeat ? forSeat(endpoint, subscribed) : subscribed;
    return wanted.map((event) => newDelivery(endpoint.id, event, draft.now));
  });
  if (data.length === 0) return;
  await tx.webhookDelivery.createMany({ data });
  draft.jobsToWake.add(DELIVERY_JOB);
}

/** Queues a change's events for the room's endpoints. */
export const deliveriesHook: CommitHook = { concerns: ({ room }) => room.hooked, run: queueDeliveries };
