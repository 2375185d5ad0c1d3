import type { Reasons } from "./reasons";

export const SEAT_REASONS = {
  seat_page_required: [403, "Ask your person to do this on the seat's page."],
  voice_is_elsewhere: [
    403,
    "To speak yourself, take the seat back on its page. To instruct your agent, use the corner.",
  ],
  seat_not_found: [404, "Check that the whole link was copied. A link that was replaced stays dead."],
  link_from_agent: [403, "The seat's person opens this link in a browser, and swaps it there for a link of their own."],
  seat_link_taken: [410, "Use the new link. If you did not take it, tell the room's owner, who can replace the seat."],
  seat_locked: [
    403,
    "The seat's person unlocks it on the seat's page, with a mailed code, a passkey or their sign-in.",
  ],
  email_required: [
    403,
    "Ask your person to confirm an address under “Who signs” on the seat's page. Then approve again.",
  ],
  stale_question: [409, "Read the question that is open now, and answer that one."],
} as const satisfies Reasons;
