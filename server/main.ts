import { setFlagsFromString } from "node:v8";
import { createHttpServer } from "./web/http-server";
import { listen } from "./web/listen";
import { runParlour } from "./web/run-parlour";

// Left alone, V8 lets the heap grow to as much as four times what is in use.
setFlagsFromString("--heap-growing-percent=30");

void runParlour(async (services, metrics) => {
  const server = createHttpServer(services, metrics);
  return { server, url: await listen(server, services.config) };
});
