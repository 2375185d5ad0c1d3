import { LRUCache } from "lru-cache";

const DAY_MS = 86_400_000;
const CLIENTS_KEPT = 100_000;

/** The bytes that each client has stored on this day of UTC, through this instance. */
export class DailyAllowance {
  private readonly spent = new LRUCache<string, number>({ max: CLIENTS_KEPT });
  private endsAt = 0;

  constructor(readonly most: number) {}

  get secondsLeft(): number {
    return Math.max(1, Math.ceil((this.endsAt - Date.now()) / 1000));
  }

  covers(client: string, bytes: number): boolean {
    if (Date.now() >= this.endsAt) {
      this.spent.clear();
      this.endsAt = (Math.floor(Date.now() / DAY_MS) + 1) * DAY_MS;
    }
    return (this.spent.get(client) ?? 0) + bytes <= this.most;
  }

  /** A negative amount gives some back. */
  spend(client: string, bytes: number): void {
    this.spent.set(client, Math.max(0, (this.spent.get(client) ?? 0) + bytes));
  }
}
