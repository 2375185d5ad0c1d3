const SECOND = 1000;
const HOUR = 3600 * SECOND;

export const WEBHOOK_LIMITS = {
  endpoints: 5,
  /** The most participants' own webhooks in one room. */
  seatEndpoints: 50,
  bodyBytes: 32 * 1024,
  urlBytes: 2048,
  headers: 16,
  headerNameBytes: 128,
  headerValueCharacters: 4096,
  allHeaderBytes: 16 * 1024,
  promptCharacters: 4096,
  names: 50,
  listedDeliveries: 50,
  keptAttempts: 50,
  keptTests: 10,
  /** How many secrets that were rotated away can still sign. */
  earlierSecrets: 3,
  overlapSeconds: 7 * 24 * 3600,
} as const;

export const WEBHOOK_TIMES = {
  timeoutMs: 15 * SECOND,
  /** After this long, an attempt with no outcome is assumed to have died with its process. */
  leaseMs: 30 * SECOND,
  /** A mail may take minutes, so its attempt renews the lease this often. */
  renewLeaseMs: 5 * SECOND,
  firstRetryMs: 30 * SECOND,
  longestRetryMs: HOUR,
  /** The shortest delay that a receiver can ask for before the first retry. It doubles with each attempt. */
  soonestRetryMs: SECOND,
  retryWindowMs: 24 * HOUR,
  disableAfterMs: 24 * HOUR,
  keptMs: 7 * 24 * HOUR,
  longestWarningMs: 24 * HOUR,
} as const;
