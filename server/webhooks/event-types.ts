/** What a room's endpoint can subscribe to. */
export const EVENT_TYPES = [
  "message.created",
  "participant.joined",
  "room.closed",
  "document.written",
  "document.commented",
  "document.approved",
  "document.agreed",
  "coordination.published",
  "room.expiring",
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

export const TEST_EVENT = "webhook.test";

/** Sent to a participant's own endpoint for whatever, besides a message, would end its wait with `wake=addressed`. */
export const CALL_EVENT = "seat.called";
