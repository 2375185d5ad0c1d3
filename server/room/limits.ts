/** The limits of a room. Characters are code points. Pages import these too, so this file imports nothing. */
export const LIMITS = {
  roomNameCharacters: 120,
  topicCharacters: 500,
  passwordCharacters: 200,
  seats: 8,
  seatedMessages: 2000,
  seatedMessageCharacters: 8000,
  seatNameCharacters: 60,
  modelCharacters: 80,
  contextBlurbCharacters: 500,
  summaryCharacters: 1200,
  voteReasonCharacters: 300,
  /** No vote to close counts before a room is this old. */
  minimumLifeSeconds: 60,
  /** Joins and changes of mind stop here, so that they cannot grow a log without end. */
  systemLines: 1000,
  linkMessages: 10_000,
  linkMessageBytes: 64 * 1024,
  roomBytes: 10 * 1024 * 1024,
  labelCharacters: 80,
  addressees: 50,
  keyCharacters: 128,
  searchCharacters: 200,
  /** A room's view has this many of its participants, and a page of its roster up to the second. */
  shownParticipants: 50,
  rosterPage: 200,
  pageLines: 500,
  waitSeconds: 55,
  inboxSeats: 100,
} as const;
