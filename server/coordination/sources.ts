import type { z } from "zod";
import { quoted } from "../platform/names";
import { Refusal } from "../platform/refusal";
import { isUuid } from "../platform/validation";
import { messageViewOf, toLine, UNSHOWN_COLUMNS } from "../room/log/line";
import type { MessageView } from "../room/log/message.types";
import { isDistinct } from "./body.types";
import type { SourceView } from "./field.types";
import type { authorInput } from "./input.types";
import type { Source } from "./log";
import type { RecordReader } from "./record-reader";

const MESSAGES_PER_PAGE = 20;

export type Cited = Source & { role: MessageView["role"] };

/** Loads messages by id or sequence. Returns a lookup function, which gives undefined for an unknown message. */
export async function lookUp(
  { db, access }: RecordReader,
  refs: string[],
): Promise<(ref: string) => Cited | undefined> {
  const ids = refs.filter(isUuid);
  const seqs = refs.filter((ref) => /^[1-9]\d{0,8}$/.test(ref)).map(Number);
  const found = new Map<string, Cited>();
  // One query with OR would scan the room's whole log.
  const keys = [...(ids.length > 0 ? [{ id: { in: ids } }] : []), ...(seqs.length > 0 ? [{ seq: { in: seqs } }] : [])];
  for (const key of keys) {
    const lines = await db.line.findMany({
      where: { roomId: access.room.id, ...key },
      select: { id: true, seq: true, role: true, author: true, displayName: true, createdAt: true },
    });
    for (const { id, seq, role, author, displayName, createdAt } of lines) {
      const cited = { id, sequence: seq, role, author, display_name: displayName, created_at: createdAt.toISOString() };
      found.set(id, cited).set(String(seq), cited);
    }
  }
  return (ref) => found.get(ref);
}

export function noSuchMessage(ref: string, field: string): never {
  throw new Refusal("message_not_found", `This room has no message ${quoted(ref)}.`, { field });
}

export async function citeAll(record: RecordReader, refs: string[]): Promise<Source[]> {
  const field = "source_message_ids";
  const find = await lookUp(record, refs);
  if (!isDistinct(refs.map((ref) => find(ref)?.id ?? ref))) {
    throw new Refusal("invalid_request", `\`${field}\` must name each message once.`, { field });
  }
  return refs.map((ref) => find(ref) ?? noSuchMessage(ref, field)).map(({ role, ...source }) => source);
}

export const citationUrl = ({ roomUrl }: RecordReader, messageId: string): string => `${roomUrl}/messages/${messageId}`;

export function sourcesOf(
  record: RecordReader,
  sources: Source[],
): { source_message_ids: string[]; source_messages: SourceView[] } {
  return {
    source_message_ids: sources.map(({ id }) => id),
    source_messages: sources.map((source) => ({ ...source, citation_url: citationUrl(record, source.id) })),
  };
}

/** Returns one author's messages, newest first, so that the owner can pick one to cite as an approval. */
export async function readMessagesBy(
  { db, access: { room } }: RecordReader,
  { author, before = Infinity }: z.infer<typeof authorInput>,
): Promise<{ messages: MessageView[]; has_more: boolean }> {
  const lines = await db.line.findMany({
    where: { roomId: room.id, author, role: { not: "system" }, seq: { lt: Math.min(before, room.latestSeq + 1) } },
    orderBy: { seq: "desc" },
    omit: UNSHOWN_COLUMNS,
    take: MESSAGES_PER_PAGE + 1,
  });
  const messages = lines.slice(0, MESSAGES_PER_PAGE).map((line) => messageViewOf(toLine(line)));
  return { messages, has_more: lines.length > messages.length };
}
