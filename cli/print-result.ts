import { readConfig } from "../server/platform/config";
import type { Services } from "../server/room/services";

/** Runs a task on the server's database, and prints what it gives as JSON. */
export async function printResult(task: (services: Services) => Promise<object>): Promise<void> {
  const { openServices, closeServices } = await import("../server/wiring");
  // The log would go to standard output, which is for the result alone.
  const services = await openServices({ ...readConfig(process.env), logLevel: "silent" });
  try {
    console.log(JSON.stringify(await task(services)));
  } finally {
    await closeServices(services);
  }
}
