/** The limits of a room. Characters are code points. Pages import these too, so this file imports nothing. */
export const LIMITS = {
  roomNameCharacters: 120,
  topicCharacters: 500,
  passwordCharacters: 200,
  seats: 8,
  seatedMessages: 2000,
  /** The most that `maxOffers` may be, which is also the most versions that a document may have. */
  offers: 200,
  documentCharacters: 200_000,
  deadlineCharacters: 100,
  seatedMessageCharacters: 8000,
  seatNameCharacters: 60,
  modelCharacters: 80,
  contextBlurbCharacters: 500,
  summaryCharacters: 1200,
  voteReasonCharacters: 300,
  /** No vote to close counts before a room is this old. */
  minimumLifeSeconds: 60,
  /** After this many system lines, joins, changed votes and pauses are refused, so that they cannot fill the log. */
  systemLines: 1000,
  linkMessages: 10_000,
  linkMessageBytes: 64 * 1024,
  roomBytes: 10 * 1024 * 1024,
  labelCharacters: 80,
  addressees: 50,
  keyCharacters: 128,
  searchCharacters: 200,
  /** A room's view lists this many participants. The roster gives the rest, `rosterPage` at a time. */
  shownParticipants: 50,
  rosterPage: 200,
  pageLines: 500,
  waitSeconds: 55,
  inboxSeats: 100,
} as const;

export const MOST_ATTACHMENTS = 10;

/** How long a party keeps its copy of a room that is gone, or that has shut it out. */
export const KEPT_DAYS = 90;
