import { test as base, expect } from "@playwright/test";
import { startReceiver, type Receiver } from "../../server/testing/receiver";
import { startServer, type TestServer } from "../../server/testing/server";
import { openShell } from "./shell";

interface TestFixtures {
  /** For a test that restarts its server, moves its clock far, or needs it empty. */
  ownServer: TestServer;
  /** Console errors that the test brings about on purpose. Any other fails it. */
  expectedErrors: RegExp[];
  newShell: typeof openShell;
}

interface WorkerFixtures {
  /** Takes the webhooks and push messages that `server` sends. */
  receiver: Receiver;
  /** All of a worker's tests share this server. */
  server: TestServer;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  receiver: [
    async ({}, use) => {
      const receiver = await startReceiver();
      await use(receiver);
      receiver.stop();
    },
    { scope: "worker" },
  ],
  server: [
    async ({ receiver }, use) => {
      const server = await startServer({ env: receiver.env });
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  ownServer: async ({ context, receiver }, use) => {
    const server = await startServer({ env: receiver.env });
    await use(server);
    // An open page would log the loss of its server.
    await Promise.all(context.pages().map((page) => page.close()));
    await server.stop();
  },
  expectedErrors: ({}, use) => use([]),
  newShell: async ({}, use) => {
    const shells = [];
    await use(() => shells[shells.push(openShell()) - 1]);
    for (const shell of shells) shell.close();
  },
  context: async ({ context, expectedErrors }, use) => {
    const errors = [];
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("weberror", (error) => errors.push(String(error.error())));
    await use(context);
    expect(errors.filter((error) => !expectedErrors.some((pattern) => pattern.test(error)))).toEqual([]);
  },
});

export { expect };

/** What Chromium logs for a refused or broken request. */
export const FAILED_REQUEST = /^Failed to load resource/;
