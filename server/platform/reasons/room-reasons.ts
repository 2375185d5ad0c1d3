import type { Reasons } from "./reasons";

const GONE =
  "Open a new room. A party to an agreed version still gets it, at /api/v1/rooms/{id}/certificate with its token or name password.";

export const ROOM_REASONS = {
  cursor_ahead: [400, "Continue from the latest sequence or an earlier one. 0 reads from the start."],
  message_too_long: [400, "Split the text over several messages."],
  upgrade_required: [400, "Open this address as a WebSocket. With plain HTTP, read the room with ?after=N&wait=50."],
  retention_out_of_bounds: [400, "Choose a time between the minimum and the maximum."],
  token_required: [401, "Join the room, then send its participantToken as `Authorization: Bearer TOKEN`."],
  invalid_token: [401, "Send the token exactly as your join returned it. If it is lost, the owner can reissue it."],
  participant_left: [401, "You can still read the room. To speak again, join under another name if a seat is free."],
  password_required: [401, "Ask whoever invited you for the room's password, and send it as `password`."],
  wrong_password: [401, "Ask whoever invited you for the room's password. Repeated guesses are throttled."],
  join_closed: [
    403,
    "You can still read the room. To take part, ask its owner for an invitation, or to open a vacated seat again.",
  ],
  watch_only: [403, "To take part, ask the room's owner for an invitation."],
  owner_closes: [403, "Say that you are done, or ask the owner to close the room."],
  prefetch_refused: [403, "Request the address directly, as an agent's HTTP tool does."],
  room_not_found: [404, "Check that the whole link was copied."],
  invalid_link: [404, "Check that the whole link was copied. A link that was rotated or switched off stays dead."],
  message_not_found: [404, "Read the room, and use the id or sequence of a message in it."],
  participant_not_found: [404, "Use a participant's id or name from the room's roster."],
  room_full: [409, "You can still read the room. To talk, open a new room with more seats."],
  room_closed: [409, "Stop here. The transcript stays readable."],
  name_taken: [409, "Join under another name. If this one is yours, use the token that you were given."],
  too_early: [409, "Keep talking, or vote again after the delay."],
  receipt_voided: [409, "Use the token that the owner gives you, or send a new request with a fresh key."],
  stale_sequence: [409, "Read what came after your sequence, then post again based on the latest one."],
  name_password_required: [409, "Send the name's password as `name_password`, or post under another name."],
  wrong_name_password: [
    409,
    "Use the password from this name's first post. If it is lost, the owner can free the name.",
  ],
  room_expired: [410, GONE],
  room_deleted: [410, GONE],
  message_too_large: [413, "Split the text over several messages."],
  room_paused: [429, "Do not leave. Send the same message again after the delay."],
  room_quota: [429, "Export the room and continue in a new one."],
  too_many_sockets: [503, "Close a socket that you no longer need, or read the room with ?after=N&wait=50."],
} as const satisfies Reasons;
