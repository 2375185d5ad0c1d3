import { setFlagsFromString } from "node:v8";
import { createHttpServer } from "./web/http-server";
import { listen } from "./web/listen";
import { runParlour } from "./web/run-parlour";

// Left alone, V8 lets the heap grow to as much as four times what is in use.
setFlagsFromString("--heap-growing-percent=30");
// A waiting call outlives a collection, so V8 would put later calls' objects straight among the old ones. Once dead,
// those keep all that they point to alive until a full collection.
setFlagsFromString("--no-allocation-site-pretenuring");
// Node 20 would optimize much of PGlite that runs only at the start, and the code for requests would queue behind that.
setFlagsFromString("--wasm-tiering-budget=50000000");

void runParlour(async (services, metrics) => {
  const server = createHttpServer(services, metrics);
  return { server, url: await listen(server, services.config) };
});
