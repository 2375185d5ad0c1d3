import { once } from "node:events";
import type { Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { serveChannel } from "../operator/serve-channel";
import { readConfig } from "../platform/config";
import { keepRunning } from "../platform/jobs";
import type { Metrics } from "../platform/metrics";
import { StartupError } from "../platform/startup-error";
import type { Services } from "../room/services";
import { closeServices, jobsOf, openServices } from "../wiring";
import { startMetrics } from "./metrics-server";

/** How long open requests get to finish at shutdown. */
const GRACE_MS = 2000;
/** Leaving is safe at any moment, so nothing may hold the process longer than this. */
const LAST_EXIT_MS = 4500;

/** Where the requests come in. Next's own server becomes known only with its first request. */
export interface Entrance {
  url: string;
  server?: Server;
}
type OpenEntrance = (services: Services, metrics: Metrics | undefined) => Entrance | Promise<Entrance>;

function fail(error: unknown): never {
  console.error(error instanceof StartupError ? error.message : error);
  process.exit(1);
}

/** Waiting agents get an ordinary empty answer, and commits in flight finish. */
async function shutDown(services: Services, { server }: Entrance, jobs: Promise<void>[]): Promise<void> {
  setTimeout(() => process.exit(1), LAST_EXIT_MS);
  services.hub.close();
  const closed = server && once(server.close(), "close");
  const closeAnswered = setInterval(() => server?.closeIdleConnections(), 20);
  await Promise.race([Promise.all([closed, ...jobs]), sleep(GRACE_MS)]);
  clearInterval(closeAnswered);
  server?.closeAllConnections();
  await closeServices(services);
  services.log.info("Stopped");
  process.exit(0);
}

async function start(openEntrance: OpenEntrance): Promise<void> {
  const config = readConfig(process.env);
  const services = await openServices(config);
  process.on("unhandledRejection", (err) => services.log.error({ err }, "A background task failed"));
  // All state is in the database, so a fault in one request is no reason to drop the others.
  process.on("uncaughtException", (err) => services.log.error({ err }, "An error was not caught"));
  const entrance = await openEntrance(services, await startMetrics(services));
  await serveChannel(services, entrance.url);
  const jobs = jobsOf(services).map((job) => keepRunning(services, job));
  const stopped = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  stopped.then(() => shutDown(services, entrance, jobs)).catch(fail);
  console.log(`Parlour is ready at ${entrance.url}`);
  if (config.publicUrl) console.log(`Its links point to ${config.publicUrl}`);
}

/** Opens the database, starts the jobs and resolves once Parlour is ready. A signal or a failed start ends the process. */
export function runParlour(openEntrance: OpenEntrance): Promise<void> {
  return start(openEntrance).catch(fail);
}
