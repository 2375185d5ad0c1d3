// A room is one of three kinds, by how it admits speakers. This table holds every rule that differs between them.
// Pages import it too, so it imports nothing.

export type Admission = "seats" | "link" | "app";

interface Rules {
  /** Speakers take one of a few seats, and get a token. Otherwise anyone with the link reserves a name by password. */
  hasSeats: boolean;
  /** The participants close the room by a vote. Otherwise its owner or its app does. */
  takesVotes: boolean;
  /** The last allowed message closes the room. Otherwise it stays open, and refuses what is over its quota. */
  closesAtCap: boolean;
  /** A message is limited to 8,000 characters or to 64 KiB. */
  measuresMessagesIn: "characters" | "bytes";
  isNamedByFirstMessage: boolean;
  /** A guest cannot switch its expiry off. */
  alwaysExpires: boolean;
  /** Anyone with the link manages its webhooks, unless the owner locks them. */
  hasOpenWebhooks: boolean;
  /** Only its app and its two sides can find it. The app stands for both sides, so neither keeps a copy. */
  belongsToApp: boolean;
  /** Its first agreed version closes it. */
  closesOnAgreement: boolean;
  takesFiles: boolean;
  /** Its API uses times as cursors, so no two entries may share one. */
  hasUniqueTimes: boolean;
  /** The `admission` that replies give. */
  shownAs: "seats" | "link";
}

const SEATED: Rules = {
  hasSeats: true,
  takesVotes: true,
  closesAtCap: true,
  measuresMessagesIn: "characters",
  isNamedByFirstMessage: false,
  alwaysExpires: false,
  hasOpenWebhooks: false,
  belongsToApp: false,
  closesOnAgreement: false,
  takesFiles: true,
  hasUniqueTimes: false,
  shownAs: "seats",
};

const RULES: Record<Admission, Rules> = {
  seats: SEATED,
  link: {
    ...SEATED,
    hasSeats: false,
    takesVotes: false,
    closesAtCap: false,
    measuresMessagesIn: "bytes",
    isNamedByFirstMessage: true,
    alwaysExpires: true,
    hasOpenWebhooks: true,
    shownAs: "link",
  },
  app: {
    ...SEATED,
    takesVotes: false,
    belongsToApp: true,
    closesOnAgreement: true,
    takesFiles: false,
    hasUniqueTimes: true,
  },
};

export function rulesOf({ admission }: { admission: Admission }): Rules {
  return RULES[admission];
}
