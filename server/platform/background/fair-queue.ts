import { Refusal } from "../refusal";

export interface QueueLimits {
  maxWaiting: number;
  maxWaitingPerClient: number;
  maxWaitSeconds: number;
}

interface Waiter<Worker> {
  client: string;
  start: (worker: Worker) => void;
}

const busy = (message: string): Refusal => new Refusal("server_busy", message, { retryAfterSeconds: 5 });

/** Lends out workers. A client has one at a time, and then goes behind all the other clients that wait. */
export class FairQueue<Worker> {
  private waiting: Waiter<Worker>[] = [];
  private readonly served = new Set<string>();

  constructor(
    private readonly free: Worker[],
    private readonly limits: QueueLimits,
  ) {}

  async run<Result>(client: string, work: (worker: Worker) => Promise<Result>): Promise<Result> {
    const worker = await this.waitForWorker(client);
    try {
      return await work(worker);
    } finally {
      // The worker that was used last is lent first, because it is the one most likely to be running still.
      this.free.push(worker);
      this.served.delete(client);
      this.waiting = [...this.waiting.filter((each) => each.client !== client), ...this.waitersOf(client)];
      this.startNext();
    }
  }

  private waitersOf(client: string): Waiter<Worker>[] {
    return this.waiting.filter((each) => each.client === client);
  }

  private waitForWorker(client: string): Promise<Worker> {
    const { maxWaiting, maxWaitingPerClient, maxWaitSeconds } = this.limits;
    if (this.waitersOf(client).length >= maxWaitingPerClient) {
      throw busy(`One client may have ${maxWaitingPerClient} files waiting to be read or written.`);
    }
    if (this.waiting.length >= maxWaiting) throw busy("The server is busy reading and writing other files.");
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waiting = this.waiting.filter((each) => each !== waiter);
        reject(busy(`The server was busy with other files for ${maxWaitSeconds} seconds.`));
      }, maxWaitSeconds * 1000);
      const waiter: Waiter<Worker> = {
        client,
        start: (worker) => {
          clearTimeout(timer);
          resolve(worker);
        },
      };
      this.waiting.push(waiter);
      this.startNext();
    });
  }

  private startNext(): void {
    const next = this.waiting.find(({ client }) => !this.served.has(client));
    const worker = next && this.free.pop();
    if (!next || worker === undefined) return;
    this.waiting = this.waiting.filter((each) => each !== next);
    this.served.add(next.client);
    next.start(worker);
    this.startNext();
  }
}
