import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

// In a process of its own, since the test runner has storages too. A hooked promise has an async id, and any other 0.
const SCRIPT = `
  import { AsyncLocalStorage, executionAsyncId } from "node:async_hooks";
  import { setTimeout as sleep } from "node:timers/promises";
  import { hookPromisesOnlyDuring } from "./server/web/promise-hooks.ts";

  const whileHooked = hookPromisesOnlyDuring();
  const storage = new AsyncLocalStorage();
  const request = (name, ms) => whileHooked(() => storage.run(name, () => sleep(ms).then(() => storage.getStore())));
  const seen = await Promise.all([request("short", 0), request("long", 300)]);
  await sleep(300);
  seen.push(await Promise.resolve().then(executionAsyncId), await request("later", 0));
  console.log(JSON.stringify(seen));`;

test("a request keeps its context, and promises are unhooked between requests", async () => {
  const args = ["--import", "tsx", "--input-type=module", "--eval", SCRIPT];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(JSON.parse(stdout)).toEqual(["short", "long", 0, "later"]);
});
