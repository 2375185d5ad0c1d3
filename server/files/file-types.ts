// Pages import this too, so it imports nothing.

export const TEXT_TYPE = "text/plain";
export const BINARY_TYPE = "application/octet-stream";

/** The only files that are ever shown inline, with their first bytes in hex. No script can run in one. */
const IMAGES = {
  "image/png": /^89504e470d0a1a0a/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^474946383[79]61/,
  "image/webp": /^52494646.{8}57454250/,
};
export const SIGNATURE_BYTES = 12;

export function imageTypeOf(signature: string): string | undefined {
  return Object.entries(IMAGES).find(([, pattern]) => pattern.test(signature))?.[0];
}

export const isImage = ({ type }: { type: string }): boolean => Object.hasOwn(IMAGES, type);
