import type { Reasons } from "./reasons";

export const KEY_REASONS = {
  signature_required: [403, "Sign the document's `statement` with the seat's key, and send that JWS as `signature`."],
  invalid_signature: [403, "Sign with the private key whose public part the seat has. Its `fingerprint` says which."],
  stale_statement: [409, "Read the document again, check its parties and their keys, and sign its new `statement`."],
  key_already_set: [409, "Only the seat's page removes a key. Ask your person, and then set the new one."],
  key_in_use: [409, "Give each party a key of its own."],
  too_many_keys: [409, "Go on with the seat as it is, or ask the room's owner to replace it."],
  invalid_passkey: [400, "Open the seat's page at that address, and make the passkey again."],
} as const satisfies Reasons;
