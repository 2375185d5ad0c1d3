import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { Listener } from "../database";
import { withClient } from "./clients";

const RETRY_MS = 500;
const POLL_MS = 1000;
const PROBE_MS = 2000;

/** Listens on a connection of its own, and replaces that whenever it is lost. Returns the function that stops it. */
export async function keepListening(
  newClient: () => pg.Client,
  channel: string,
  listener: Listener,
  timeoutMs: number,
): Promise<() => Promise<void>> {
  let stopped = false;
  let current: pg.Client | undefined;

  async function connect(): Promise<void> {
    const client = (current = newClient());
    const hangUp = (): void => void client.connection.stream.destroy();
    client.on("error", hangUp).on("notification", ({ payload }) => listener.onNotification(payload ?? ""));
    const listen = { text: `LISTEN ${pg.escapeIdentifier(channel)}`, query_timeout: timeoutMs };
    try {
      await client.connect();
      await client.query(listen);
    } catch (error) {
      hangUp();
      throw error;
    }
    // A connection that only listens would never notice that its peer has vanished.
    const heartbeat = setInterval(() => void client.query(listen).catch(hangUp), timeoutMs / 2).unref();
    client.once("end", () => {
      clearInterval(heartbeat);
      void reconnect();
    });
  }

  async function reconnect(): Promise<void> {
    while (!stopped) {
      try {
        await connect();
      } catch {
        await sleep(RETRY_MS, undefined, { ref: false });
        continue;
      }
      listener.onReconnect();
      return;
    }
  }

  await connect();
  return async () => {
    stopped = true;
    await current?.end();
  };
}

/** The fallback where LISTEN does not work: it reports every second that notifications may have been missed. */
export function keepPolling(listener: Listener): () => Promise<void> {
  const timer = setInterval(() => listener.onReconnect(), POLL_MS).unref();
  return () => {
    clearInterval(timer);
    return Promise.resolve();
  };
}

/** Tests whether LISTEN on one URL gets a NOTIFY sent through the other. A transaction pooler silently drops it. */
export function canListen(listenUrl: string, notifyUrl: string): Promise<boolean> {
  const channel = pg.escapeIdentifier(`parlour_probe_${randomUUID()}`);
  return withClient(listenUrl, async (client) => {
    await client.query(`LISTEN ${channel}`);
    const heard = new Promise<boolean>((resolve) => client.once("notification", () => resolve(true)));
    await withClient(notifyUrl, (other) => other.query(`NOTIFY ${channel}`));
    return Promise.race([heard, sleep(PROBE_MS, false, { ref: false })]);
  });
}
