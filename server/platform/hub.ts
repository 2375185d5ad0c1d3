const LONGEST_TIMER_MS = 2 ** 31 - 1;
const BELLS_PER_BATCH = 32;

/** Wakes readers in batches, so that the first ones are answered at once and other rooms are served in between. */
function ringInBatches(bells: readonly Bell[], start = 0): void {
  const end = start + BELLS_PER_BATCH;
  for (const bell of bells.slice(start, end)) bell.ring();
  if (end < bells.length) setImmediate(ringInBatches, bells, end);
}

/** One reader's wake-up call. A ring is remembered until the next `wait`, so none is lost while the reader is busy. */
export class Bell {
  private rung = false;
  private wake: (() => void) | undefined;

  readonly ring = (): void => {
    if (this.wake) this.wake();
    else this.rung = true;
  };

  /** Resolves at the next ring or at `until` (epoch milliseconds), whichever comes first. */
  wait(until: number): Promise<void> {
    if (this.rung) {
      this.rung = false;
      return Promise.resolve();
    }
    const timer =
      until === Infinity ? undefined : setTimeout(this.ring, Math.min(until - Date.now(), LONGEST_TIMER_MS));
    return new Promise((resolve) => {
      this.wake = () => {
        this.wake = undefined;
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

/** Wakes this process's readers. It carries no data: a woken reader looks at the room. */
export class Hub {
  /** Set at shutdown, when every reader should finish. */
  closed = false;
  /** Waits, streams and sockets, for the metrics. */
  readerCount = 0;
  private readonly bells = new Map<string, Set<Bell>>();

  subscribe(topic: string, bell: Bell): void {
    this.bells.set(topic, (this.bells.get(topic) ?? new Set<Bell>()).add(bell));
  }

  unsubscribe(topic: string, bell: Bell): void {
    const bells = this.bells.get(topic);
    bells?.delete(bell);
    if (bells?.size === 0) this.bells.delete(topic);
  }

  ring(topic: string): void {
    const bells = this.bells.get(topic);
    if (bells) ringInBatches([...bells]);
  }

  ringAll(): void {
    for (const topic of this.bells.keys()) this.ring(topic);
  }

  close(): void {
    this.closed = true;
    this.ringAll();
  }
}
