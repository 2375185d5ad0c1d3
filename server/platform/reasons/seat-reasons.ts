import type { Reasons } from "./reasons";

export const SEAT_REASONS = {
  seat_page_required: [403, "Ask your person to do this on the seat's page."],
  voice_is_elsewhere: [
    403,
    "To speak yourself, take the seat back on its page. To instruct your agent, use the corner.",
  ],
  seat_not_found: [404, "Check that the whole link was copied. A link that was replaced stays dead."],
  stale_question: [409, "Read the question that is open now, and answer that one."],
} as const satisfies Reasons;
