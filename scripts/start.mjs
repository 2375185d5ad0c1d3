// package.json runs this with `exec`, so that a signal sent to npm reaches the server. Its second half is for Windows.
// Its two settings keep V8's compiler threads from each holding on to a heap: see docs/server.md.
import { pathToFileURL } from "node:url";
import { setUp } from "./setup/set-up.mjs";
import { bundle, generate, install, pages } from "./setup/steps.mjs";

await setUp(install, generate, bundle);
// A wrong setting stops the start here, before the slow step.
await import(pathToFileURL("dist/check-settings.mjs").href);
await setUp(pages);

Object.assign(process.env, { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });
await import(pathToFileURL(bundle.output).href);
