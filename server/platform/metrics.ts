import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Database } from "./database/database";
import { checkHealth, withHealthTimeout } from "./health";
import type { Hub } from "./hub";

/** The histogram's buckets. A long poll or a stream counts with its whole duration. */
const SECONDS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60];

/** The metrics for Prometheus. No label contains anything that a caller chose. */
export class Metrics {
  readonly registry = new Registry();
  private readonly requests: Counter<"door" | "method" | "status">;
  private readonly durations: Histogram<"door" | "method">;
  private readonly open: Gauge;

  constructor(db: Database, hub: Hub) {
    const named = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
      name: `parlour_${name}`,
      help,
      registers: [this.registry],
    });
    const gauge = (name: string, help: string, read: () => number | Promise<number>): Gauge =>
      new Gauge({
        ...named(name, help),
        async collect() {
          this.set(await read());
        },
      });

    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
    this.requests = new Counter({
      ...named("requests_total", "Ended requests."),
      labelNames: ["door", "method", "status"],
    });
    this.durations = new Histogram({
      ...named("request_seconds", "How long requests took."),
      labelNames: ["door", "method"],
      buckets: SECONDS,
    });
    this.open = new Gauge(named("open_requests", "Requests that have not ended."));
    const counter = (name: string, help: string, total: () => number): Counter =>
      new Counter({
        ...named(name, help),
        collect() {
          this.reset();
          this.inc(total());
        },
      });
    counter("database_calls_total", "Queries and transactions.", () => db.callCount());
    counter("database_round_trips_total", "Queries, with each one of a transaction.", () => db.roundTrips());
    gauge("readers", "Waits, streams and sockets that follow a room.", () => hub.readerCount);
    gauge("database_up", "1 if the health check passes.", () =>
      checkHealth(db).then(
        () => 1,
        () => 0,
      ),
    );
    gauge("queued_deliveries", "Webhook deliveries that are not yet over, on all instances.", () =>
      withHealthTimeout(db.prisma.webhookDelivery.count({ where: { dueAt: { not: null } } })).then(
        (count) => count ?? NaN,
        () => NaN,
      ),
    );
  }

  /** Returns the function that ends the request. */
  countRequest(door: string, method: string): (status: number) => void {
    const stopTimer = this.durations.startTimer({ door, method });
    this.open.inc();
    return (status) => {
      stopTimer();
      this.open.dec();
      this.requests.inc({ door, method, status });
    };
  }
}
