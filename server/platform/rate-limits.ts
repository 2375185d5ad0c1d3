import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { KeyedQueue } from "./keyed-queue";
import { mailboxOf } from "./email-address";
import { isRefusal, Refusal, type Reason } from "./refusal";

/** What one client may do in a minute, on one instance. */
const RATES = { "new rooms": 300, writes: 6000, reads: 12_000, "sign-ups": 10, "file conversions": 30 };
/** Hourly limits on account mails: for each client or person who triggers them, and for each kind to one mailbox. */
const MAILS_PER_SENDER = 60;
const MAILS_PER_MAILBOX = 3;
const WRONG_GUESSES_PER_CLIENT = 10;
const WRONG_GUESSES_IN_ALL = 100;
const OPEN_REQUESTS_PER_CLIENT = 2000;
const TOO_MANY_REQUESTS = `One client may hold ${OPEN_REQUESTS_PER_CLIENT} requests open.`;
const SOCKETS_PER_ROOM = 50;
const TOO_MANY_SOCKETS = `A room's link may hold ${SOCKETS_PER_ROOM} sockets open.`;

const perMinute = (points: number): RateLimiterMemory => new RateLimiterMemory({ points, duration: 60 });
const delayOf = ({ msBeforeNext }: RateLimiterRes): { retryAfterSeconds: number } => ({
  retryAfterSeconds: Math.max(1, Math.ceil(msBeforeNext / 1000)),
});

interface Guess {
  client: string;
  /** Guesses of one client within a scope, such as a room, are judged one at a time. */
  scope: string;
  /** The secrets being tried. */
  targets: string[];
  /** Other clients' wrong guesses do not hold this one up. */
  isUrgent?: boolean;
}

export class RateLimits {
  private readonly rates = new Map(Object.entries(RATES).map(([kind, points]) => [kind, perMinute(points)]));
  private readonly clientGuesses = perMinute(WRONG_GUESSES_PER_CLIENT);
  private readonly allGuesses = perMinute(WRONG_GUESSES_IN_ALL);
  private readonly senders = new RateLimiterMemory({ points: MAILS_PER_SENDER, duration: 3600 });
  private readonly mailboxes = new RateLimiterMemory({ points: MAILS_PER_MAILBOX, duration: 3600 });
  private readonly guessQueue = new KeyedQueue();
  private readonly held = new Map<string, number>();

  constructor(private readonly enabled: boolean) {}

  async count(kind: keyof typeof RATES, client: string): Promise<void> {
    if (!this.enabled) return;
    try {
      await this.rates.get(kind)?.consume(client);
    } catch (spent) {
      if (!(spent instanceof RateLimiterRes)) throw spent;
      const reason = kind === "sign-ups" ? "too_many_sign_ups" : "rate_limited";
      throw new Refusal(reason, `One client may make ${RATES[kind]} ${kind} a minute.`, delayOf(spent));
    }
  }

  /** The limit for a mailbox protects its owner, so it applies even when rate limits are off. */
  async countMail(kind: string, sender: string, address: string): Promise<void> {
    const refuse = (message: string) => (spent: RateLimiterRes) => {
      throw new Refusal(
        "too_many_mails",
        message,
        delayOf(spent),
        "Use a mail that has arrived already, or try later.",
      );
    };
    if (this.enabled)
      await this.senders.consume(sender).catch(refuse(`You may have ${MAILS_PER_SENDER} mails sent an hour.`));
    await this.mailboxes
      .consume(`${kind} ${mailboxOf(address)}`)
      .catch(refuse(`An address gets ${MAILS_PER_MAILBOX} ${kind} an hour.`));
  }

  /** Runs a password check and counts wrong guesses. Checks run one at a time, so a burst gains nothing. */
  guess<Result>({ client, scope, targets, isUrgent }: Guess, attempt: () => Promise<Result>): Promise<Result> {
    if (!this.enabled) return attempt();
    const counters = targets.flatMap((target) => [
      { limiter: this.clientGuesses, key: `${client} ${scope} ${target}` },
      ...(isUrgent ? [] : [{ limiter: this.allGuesses, key: `${scope} ${target}` }]),
    ]);
    return this.guessQueue.run(`${client} ${scope}`, async () => {
      for (const { limiter, key } of counters) {
        const used = await limiter.get(key);
        if (used && used.remainingPoints === 0 && used.msBeforeNext > 0) {
          throw new Refusal("too_many_guesses", `${limiter.points} wrong passwords within a minute.`, delayOf(used));
        }
      }
      try {
        return await attempt();
      } catch (error) {
        if (isRefusal(error, "wrong_password", "wrong_name_password", "wrong_credentials")) {
          await Promise.all(counters.map(({ limiter, key }) => limiter.penalty(key)));
        }
        throw error;
      }
    });
  }

  /** Counts an open request or stream until the returned function is called. */
  holdRequest(client: string): () => void {
    return this.hold(`client ${client}`, OPEN_REQUESTS_PER_CLIENT, "rate_limited", TOO_MANY_REQUESTS);
  }

  holdSocket(roomId: string): () => void {
    return this.hold(`room ${roomId}`, SOCKETS_PER_ROOM, "too_many_sockets", TOO_MANY_SOCKETS);
  }

  private hold(key: string, max: number, reason: Reason, message: string): () => void {
    const count = this.held.get(key) ?? 0;
    if (this.enabled && count >= max) throw new Refusal(reason, message, { retryAfterSeconds: 5 });
    this.held.set(key, count + 1);
    return () => {
      const left = (this.held.get(key) ?? 1) - 1;
      if (left === 0) this.held.delete(key);
      else this.held.set(key, left);
    };
  }
}
