const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
export const DAY_MS = 24 * HOUR;

export const CHANNELS_PER_SEAT = 6;

/** Limits how often one channel gets one kind of notice. */
export const PACE = { gapMs: MINUTE, quickPerDay: 12, slowGapMs: HOUR } as const;

export const CONFIRMATION = {
  digits: 8,
  wrongCodes: 5,
  /** How long no more codes are sent to an address whose owner refused them. */
  declinedMs: 30 * DAY_MS,
  perDay: { mailbox: 3, seat: 5, client: 10, server: 1000 },
} as const;
