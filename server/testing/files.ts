import { createHash } from "node:crypto";
import { request } from "./http";

/** One green pixel. */
export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGPg744FAAGkAPi8rpMoAAAAAElFTkSuQmCC",
  "base64",
);

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** `base` is a room's address at either door, or its manage link. */
export const upload = (base, name, body, options) =>
  request("POST", `${base}/files?name=${encodeURIComponent(name)}`, { body, ...options });

export async function download(url, headers, method = "GET") {
  const response = await fetch(url, { headers, method });
  return { status: response.status, headers: response.headers, bytes: Buffer.from(await response.arrayBuffer()) };
}
