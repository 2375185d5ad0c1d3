import { expect } from "vitest";

/**
 * Where today's replies differ on purpose from those that a release gave. Each difference looks at one object of a
 * recorded reply, at any depth, and gives the fields that are to be expected in it today.
 */
const DIFFERENCES = [
  /** An invite teaches what a room can do today, so only the address in it has to stay. */
  ({ share_message: invite }) =>
    invite && { share_message: expect.stringContaining(invite.match(/http\S+?[\da-f-]{36}/)[0]) },

  /** Only the document is agreed, so a vote with equal summaries no longer names anyone. */
  ({ agreedBy, agreedVersion }) => agreedBy && !agreedVersion && { agreedBy: [] },
  ({ agreed_by: names, agreed_version: version, agreement }) => names && agreement && !version && { agreed_by: [] },
  ({ outcome }) =>
    outcome === "Agreed: everyone voted to close with the same summary." && {
      outcome: "The room closed without an agreement.",
    },
];

/** What today's server has to answer in place of a reply that a release gave. */
export function expectedToday(recorded) {
  if (Array.isArray(recorded)) return recorded.map(expectedToday);
  if (recorded === null || typeof recorded !== "object") return recorded;
  const fields = Object.entries(recorded).map(([name, value]) => [name, expectedToday(value)]);
  return Object.assign(Object.fromEntries(fields), ...DIFFERENCES.map((differ) => differ(recorded) || {}));
}
