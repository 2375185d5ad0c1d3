/** What one browser can do on a seat's page. */
export interface BrowserStanding {
  isLocked: boolean;
  canMail: boolean;
  /** The account that this browser is signed in to. Its `email` is null unless it is confirmed. */
  account: { email: string | null; locksSeat: boolean } | null;
  /** Whom the mailed invitation that took this seat named. Its sender chose both, so they only fill the forms in. */
  invited: { name: string | null; email: string } | null;
}

export interface MailedCode {
  /** It goes back with the code. Only this browser has it, so nobody else can use up the code's tries. */
  ticket: string;
  address: string;
  /** Why the mail may not arrive. */
  problem: string | null;
}

export interface Unlocked {
  unlockToken: string;
}

/** A seat, or its copy of an agreement, that a confirmed address leads back to. */
export interface FoundSeat extends Unlocked {
  seatUrl: string;
  name: string;
  /** Null where only the copy is left. */
  roomName: string | null;
}
