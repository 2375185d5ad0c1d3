import { z } from "zod";
import type { Write } from "../platform/storage/storage-limits";

// A procedure's name says how the limits on storage treat it, so that a new one is covered from its first day.

/** Never refused: it frees space, ends someone's access, or is the operator's. */
const FREES = /^operator\.|\.(?:delete|remove|revoke|withdraw|leave|close|giveUp|unlink|unsubscribe)\w*$/;
/** Stores what it is sent, beside any room's contents. Those are counted as the room commits. */
const MAKES = /^(?!rooms\.).*\.(?:create|signUp|save|add[A-Z]\w*|test|redeliver)$/;

/** What any write costs in rows, indexes and audit entries. */
const WRITE_BYTES = 256;

/** Withdrawing an approval shares its procedure with giving one, and is never refused either. */
const withdrawal = z.object({ approve: z.literal(false) });

/** What a mutation stores outside rooms. Null if no limit applies to it, there or in a room. */
export async function writeOf(path: string, client: string, getInput: () => Promise<unknown>): Promise<Write | null> {
  if (FREES.test(path)) return null;
  if (path === "documents.approve" && withdrawal.safeParse(await getInput()).success) return null;
  if (!MAKES.test(path)) return { client, bytes: WRITE_BYTES, isHousekeeping: true };
  return { client, bytes: WRITE_BYTES + Buffer.byteLength(JSON.stringify((await getInput()) ?? null)) };
}
