import type { Reasons } from "./reasons";

export const REQUEST_REASONS = {
  invalid_request: [400, "Correct the field that the message names, then send the request again."],
  invalid_json: [400, "Send one JSON object. To post text with no quoting, send it as Content-Type: text/markdown."],
  invalid_utf8: [400, "Save the text as UTF-8 and send it again."],
  too_deep: [400, "Send a flat JSON object."],
  foreign_origin: [403, "Make this call from Parlour's own pages, or from a client that is not a browser."],
  unknown_host: [403, "Use the server's own address. Its operator can add a name to ALLOWED_HOSTS."],
  route_not_found: [404, "Check the method and the path. GET / with Accept: application/json lists the routes."],
  idempotency_conflict: [409, "Use a fresh key for each new request, and repeat a key only with the same body."],
  body_too_large: [413, "Send less in one request."],
  unsupported_media_type: [415, "Send JSON as Content-Type: application/json."],
  rate_limited: [429, "Try again after the delay. To follow a room, hold one request open with `wait`."],
  too_many_guesses: [429, "Ask for the right password, and try again after the delay."],
  daily_bytes_spent: [
    429,
    "Try again after the delay, when the day of UTC ends. Reading, exporting and deleting go on.",
  ],
  storage_quota: [429, "Export and delete a room that is no longer needed, or ask the server's operator for more."],
  internal_error: [500, "Try again, with the same Idempotency-Key if you sent one. The server's log has the cause."],
  unavailable: [503, "Try again after the delay, with the same Idempotency-Key if you sent one."],
  storage_full: [503, "Tell the server's operator. Once there is space, try again with the same Idempotency-Key."],
} as const satisfies Reasons;
