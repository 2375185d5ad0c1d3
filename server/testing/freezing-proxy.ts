import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** Stands between a server and its database. A frozen connection stays open at both ends, and carries nothing. */
export async function startFreezingProxy(databaseUrl) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port || 5432) };
  const sockets = new Set();
  let shouldFreeze = () => false;
  const proxy = createServer((near) => {
    const far = connect(target);
    let frozen = false;
    near.on("data", (bytes) => (frozen ||= shouldFreeze(bytes)) || far.write(bytes));
    far.on("data", (bytes) => frozen || near.write(bytes));
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(socket.setNoDelay());
      socket.on("error", () => undefined).on("close", () => frozen || other.destroy());
    }
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  url.host = `127.0.0.1:${proxy.address().port}`;
  return {
    url: url.href,
    /** Freezes the next connection that sends this text, and resolves when one has. */
    freezeAt: (text) =>
      new Promise((resolve) => {
        shouldFreeze = (bytes) => {
          if (!bytes.includes(text)) return false;
          shouldFreeze = () => false;
          resolve();
          return true;
        };
      }),
    /** While this is on, each connection freezes as soon as it sends anything. */
    freezeAll: (on) => void (shouldFreeze = () => on),
  };
}
