import { randomUUID } from "node:crypto";
import type { Transaction } from "../platform/database/database";
import { Refusal } from "../platform/refusal";

export interface NewUser {
  name: string;
  email: string;
  /** Null for a person who signs in through a provider. */
  passwordHash: string | null;
}

/** Returns the account's id. */
export async function createUser(tx: Transaction, user: NewUser): Promise<string> {
  const data = { ...user, id: randomUUID(), createdAt: new Date() };
  const { count } = await tx.user.createMany({ data, skipDuplicates: true });
  if (count === 0) throw new Refusal("email_taken", "An account has this address already.", { field: "email" });
  return data.id;
}
