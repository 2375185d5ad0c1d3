import { test } from "vitest";
import { startReceiver } from "./receiver";
import { startServer } from "./server";

/** Vitest starts this fixture for the first file that asks for it, and ends it with the worker. */
const defineFixture = () =>
  test.extend("shared", { scope: "worker" }, async ({}, { onCleanup }) => {
    const receiver = await startReceiver();
    const server = await startServer({ env: receiver.env });
    onCleanup(() => server.stop().finally(receiver.stop));
    return { server, receiver };
  });
let worker;

/**
 * The server that a worker's files use one after another, and a receiver of webhooks that it may reach. Both objects
 * are filled in before the file's first test. The server holds the earlier files' rooms, and its clock may be ahead.
 * So a file needs its own server to read the whole lobby or database, to move the clock by days, or to change a setting.
 */
export function useSharedHookedServer() {
  const [server, receiver] = [{}, {}];
  // Playwright imports this file too, and Vitest refuses to define a fixture there.
  worker ??= defineFixture();
  worker.beforeAll(({ shared }) => {
    const loggedBefore = shared.server.output().length;
    Object.assign(server, shared.server, { output: () => shared.server.output().slice(loggedBefore) });
    Object.assign(receiver, shared.receiver);
  });
  return { server, receiver };
}
