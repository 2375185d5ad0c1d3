import { randomBytes, scrypt, timingSafeEqual, type ScryptOptions } from "node:crypto";
import { promisify } from "node:util";

const derive = promisify<string, Buffer, number, ScryptOptions, Buffer>(scrypt);

const COST = 2 ** 15;

function digest(password: string, salt: Buffer, cost: number): Promise<Buffer> {
  // Keyboards and systems differ in how they compose accents.
  return derive(password.normalize("NFC"), salt, 32, { N: cost, r: 8, p: 1, maxmem: 256 * 8 * cost });
}

/** The cost is stored with the hash, so that it can rise without locking anyone out. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const hash = await digest(password, salt, COST);
  return ["scrypt", COST, salt.toString("base64"), hash.toString("base64")].join("$");
}

/** With no stored hash this returns false, but takes just as long, so that timing does not reveal who has one. */
export async function verifyPassword(password: string, stored: string | null): Promise<boolean> {
  const [, cost = COST, salt = "", hash = ""] = stored?.split("$") ?? [];
  const given = await digest(password, Buffer.from(salt, "base64"), Number(cost));
  return stored !== null && timingSafeEqual(given, Buffer.from(hash, "base64"));
}

export function randomPassword(): string {
  return randomBytes(18).toString("base64url");
}
