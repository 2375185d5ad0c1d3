import { LRUCache } from "lru-cache";
import type { Transaction } from "../platform/database/database";
import type { DocumentVersion } from "../platform/database/generated/client";
import { WITH_SOURCE, wordsOf } from "./shared-words";

// A version's words never change, and one call may need them several times. So the latest ones stay in memory.

type Words = ReturnType<typeof wordsOf>;
/** A change that was rolled back leaves its number to another version, so the number alone does not name the words. */
type Identity = Pick<DocumentVersion, "roomId" | "version" | "sha256" | "createdAt">;

const KEPT_CHARACTERS = 4_000_000;

const recent = new LRUCache<string, Words>({
  maxSize: KEPT_CHARACTERS,
  sizeCalculation: ({ text, template }) => 200 + text.length + (template?.length ?? 0),
});

const keyOf = ({ roomId, version, sha256, createdAt }: Identity): string =>
  `${roomId} ${version} ${sha256} ${+createdAt}`;

export function rememberWords(of: Identity, words: Words): Words {
  recent.set(keyOf(of), words);
  return words;
}

/** Returns the words of a version that the caller has just found. Null means that its room has been erased since. */
export async function findWords(db: Transaction, of: Identity): Promise<Words | null> {
  const known = recent.get(keyOf(of));
  if (known) return known;
  const found = await db.documentVersion.findUnique({
    where: { roomId_version: { roomId: of.roomId, version: of.version } },
    select: { text: true, template: true, filling: true, wordsFrom: true, ...WITH_SOURCE },
  });
  return found && (!found.wordsFrom || found.source) ? rememberWords(of, wordsOf(found)) : null;
}
