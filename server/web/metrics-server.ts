import { createServer } from "node:http";
import type { Metrics } from "../platform/metrics";
import type { Services } from "../room/services";
import { listen } from "./listen";

/** Metrics have a port of their own, so that no proxy rule is needed to keep them private. Without one, none are kept. */
export async function startMetrics({
  config,
  db,
  hub,
}: Pick<Services, "config" | "db" | "hub">): Promise<Metrics | undefined> {
  if (!config.metrics) return undefined;
  const metrics = new (await import("../platform/metrics")).Metrics(db, hub);
  const { registry } = metrics;
  const server = createServer(({ url = "" }, response) => {
    if (!/^\/metrics\/?(?:\?|$)/.test(url)) response.writeHead(404).end("Metrics are at /metrics.\n");
    else
      void registry
        .metrics()
        .then((text) => response.writeHead(200, { "content-type": registry.contentType }).end(text));
  });
  console.log(`Metrics are at ${await listen(server, config.metrics, "METRICS_")}/metrics`);
  return metrics;
}
