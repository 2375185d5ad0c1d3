import { once } from "node:events";
import type { Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { serveChannel } from "./operator/serve-channel";
import { readConfig } from "./platform/config";
import { keepRunning } from "./platform/jobs";
import { StartupError } from "./platform/startup-error";
import type { Uses } from "./room/services";
import { createHttpServer } from "./web/http-server";
import { listen } from "./web/listen";
import { closeServices, jobsOf, openServices } from "./wiring";

/** How long open requests get to finish at shutdown. */
const GRACE_MS = 2000;
/** Leaving is safe at any moment, so nothing may hold the process longer than this. */
const LAST_EXIT_MS = 4500;

/** Waiting agents get an ordinary empty answer, and commits in flight finish. */
async function shutDown(
  services: Uses<"hub" | "log" | "presence" | "db">,
  server: Server,
  jobs: Promise<void>[],
): Promise<void> {
  setTimeout(() => process.exit(1), LAST_EXIT_MS);
  services.hub.close();
  const closed = once(server.close(), "close");
  const closeAnswered = setInterval(() => server.closeIdleConnections(), 20);
  await Promise.race([Promise.all([closed, ...jobs]), sleep(GRACE_MS)]);
  clearInterval(closeAnswered);
  server.closeAllConnections();
  await closeServices(services);
  services.log.info("Stopped");
}

async function serve(): Promise<void> {
  // Left alone, V8 lets the heap grow to as much as four times what is in use.
  setFlagsFromString("--heap-growing-percent=30");
  const config = readConfig(process.env);
  const services = await openServices(config);
  process.on("unhandledRejection", (err) => services.log.error({ err }, "A background task failed"));
  // All state is in the database, so a fault in one request is no reason to drop the others.
  process.on("uncaughtException", (err) => services.log.error({ err }, "An error was not caught"));
  const server = await createHttpServer(services);
  const url = await listen(server, config);
  await serveChannel(services, url);
  const jobs = jobsOf(services).map((job) => keepRunning(services, job));
  const stopped = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  console.log(`Parlour is ready at ${url}`);
  if (config.publicUrl) console.log(`Its links point to ${config.publicUrl}`);

  await stopped;
  await shutDown(services, server, jobs);
}

serve().then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(error instanceof StartupError ? error.message : error);
    process.exit(1);
  },
);
