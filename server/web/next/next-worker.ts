import { workerData } from "node:worker_threads";
import { serveNext, type NextStart } from "./serve-next";

// Next swallows uncaught errors once it has loaded, so a failed start has to end the thread itself.
await serveNext(workerData as NextStart).catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
