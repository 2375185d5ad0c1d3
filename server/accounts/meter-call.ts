import { z } from "zod";
import type { Write } from "../platform/storage/storage-limits";

// The storage limits treat a procedure according to its name, so that a new procedure is covered automatically.

/** These are never refused: they free space, end someone's access, or belong to the operator. */
const EXEMPT = /^operator\.|\.(?:delete|remove|revoke|withdraw|leave|close|giveUp|unlink|unsubscribe)\w*$/;
/** These store their input outside any room. What is stored in a room is counted when the room commits. */
const STORES_INPUT = /^(?!rooms\.).*\.(?:create|signUp|save|add[A-Z]\w*|test|redeliver)$/;

/** What any write costs in rows, indexes and audit entries. */
const WRITE_BYTES = 256;

/** Withdrawing an approval shares its procedure with giving one, and is never refused either. */
const withdrawal = z.object({ approve: z.literal(false) });

/** Estimates what a mutation stores outside rooms. Returns null if the mutation is exempt from all storage limits. */
export async function writeOf(path: string, client: string, getInput: () => Promise<unknown>): Promise<Write | null> {
  if (EXEMPT.test(path)) return null;
  if (path === "documents.approve" && withdrawal.safeParse(await getInput()).success) return null;
  if (!STORES_INPUT.test(path)) return { client, bytes: WRITE_BYTES, isHousekeeping: true };
  return { client, bytes: WRITE_BYTES + Buffer.byteLength(JSON.stringify((await getInput()) ?? null)) };
}
