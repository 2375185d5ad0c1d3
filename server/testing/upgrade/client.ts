import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, vi } from "vitest";
import { SHORT_LIVED } from "../server-process";

/** Stands for the server's address in a recorded reply, since each start has another port. */
const ORIGIN = "http://parlour.test";
/** These fields change with every call, so they are left out of recorded replies. */
const OF_THE_MOMENT = ["server_now", "captured_at", "maximum_expires_at", "lastSeenAt"];

/** This client checks no reply against today's schemas, which a release's replies need not meet. */
export function clientOf(server) {
  async function send({ path, json, file, token, key, headers, method = json || file ? "POST" : "GET" }) {
    const response = await fetch(server.url + path, {
      method,
      body: json ? JSON.stringify(json) : file,
      headers: {
        accept: "application/json",
        ...(json && { "content-type": "application/json" }),
        ...(token && { authorization: `Bearer ${token}` }),
        ...(key && { "idempotency-key": key }),
        ...headers,
      },
    });
    const text = (await response.text()).replaceAll(/http:\/\/127\.0\.0\.1:\d+/g, ORIGIN);
    const body = JSON.parse(text, (name, value) => (OF_THE_MOMENT.includes(name) ? undefined : value));
    return { status: response.status, body };
  }
  async function ok(call) {
    const { status, body } = await send(call);
    expect(status, `${call.path}: ${JSON.stringify(body)}`).toBeLessThan(300);
    return body;
  }
  /** A reply's exact bytes, which a digest or a hash may cover. */
  async function bytesOf(path, { token, headers } = {}) {
    const response = await fetch(server.url + path, {
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
    });
    expect(response.status, path).toBe(200);
    return Buffer.from(await response.arrayBuffer());
  }
  return {
    send,
    bytesOf,
    ok,
    get: (path, more) => ok({ path, ...more }),
    post: (path, json = {}, more = {}) => ok({ path, json, ...more }),
  };
}

export const pathOf = (url) => url.slice(ORIGIN.length);

/** Runs `parlour admin` of the build in `root`. */
export async function admin(root, env, ...args) {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [...SHORT_LIVED, "dist/parlour.mjs", "admin", ...args],
    { cwd: root, env },
  );
  return JSON.parse(stdout);
}

/** Retries a check until it passes. Unlike `expect.poll`, it also works in a hook. */
export const until = (check) => vi.waitFor(check, { timeout: 30_000 });
