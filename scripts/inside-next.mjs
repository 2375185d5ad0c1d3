// instrumentation.ts loads this under `next start` and `next dev`.
import { pathToFileURL } from "node:url";
import { setUp } from "./setup/set-up.mjs";
import { bundle, generate } from "./setup/steps.mjs";

await setUp(generate, bundle);
await import(pathToFileURL("dist/inside-next.mjs").href);
