import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";

const REMEMBERED_BYTES = 2 * 1024 * 1024;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** What the server's secret key does: it hashes what we only compare, and encrypts what we must hand out again. */
export class Keyring {
  private readonly hashKey: Buffer;
  private readonly encryptionKey: Buffer;
  private readonly tokenHashes = new LRUCache<string, string>({
    maxSize: REMEMBERED_BYTES,
    sizeCalculation: (hash, token) => hash.length + token.length + 100,
  });

  constructor(private readonly secret: string) {
    this.hashKey = this.derive("hash");
    // Stored data was encrypted with the key of this label, so the label must never change.
    this.encryptionKey = this.derive("seal");
  }

  /** A key for one purpose, which reveals nothing of the others. */
  derive(purpose: string): Buffer {
    return Buffer.from(hkdfSync("sha256", this.secret, "parlour", purpose, 32));
  }

  /** Nobody can compute a hash without the key, so hashes need no constant-time comparison. */
  hash(value: string): string {
    return createHmac("sha256", this.hashKey).update(value).digest("base64url");
  }

  /** Like `hash`, but cached, because a token is sent with every call. */
  hashToken(token: string): string {
    let hash = this.tokenHashes.get(token);
    // The copy keeps the cache from holding the whole header that the token was cut from.
    if (!hash) this.tokenHashes.set(structuredClone(token), (hash = this.hash(token)));
    return hash;
  }

  encrypt(value: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.encryptionKey, nonce);
    return Buffer.concat([nonce, cipher.update(value, "utf8"), cipher.final(), cipher.getAuthTag()]).toString("base64");
  }

  decrypt(encrypted: string): string {
    const bytes = Buffer.from(encrypted, "base64");
    const decipher = createDecipheriv("aes-256-gcm", this.encryptionKey, bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  }
}
