import { randomUUID } from "node:crypto";
import { refuseUnlessCurrent } from "../documents/changes";
import { excerptOf } from "../documents/outline/excerpt";
import { partyOf } from "../documents/parties";
import type { Signer, ValuesCheck } from "../documents/signer";
import { requireVersion, type StoredVersion } from "../documents/versions";
import { refuseIfNoDocument } from "../documents/withdrawals";
import { valuesOf } from "../documents/wording";
import { writeVersion } from "../documents/write-version";
import type { Edit } from "../room/changes/change-room";
import { refuseIfClosed, refuseIfPaused } from "../room/changes/close-room";
import { COMMENT_BYTES } from "../room/changes/storage-use";
import { attachmentsIn } from "../room/log/attachments";
import type { CommentEvent } from "../room/log/comment-events";
import type { DataOf } from "../room/log/line-events";
import { invalidField } from "../room/terms/terms";
import { enforceAllowance } from "./allowance";
import type { CommentBatch } from "./comment.inputs";
import type { BatchReply } from "./comment.types";
import { Follower } from "./places/follow";
import { followTo, PLACE_BYTES, storePlaces } from "./places/stored-places";
import { planActions, type PlannedAction, type PlannedActions } from "./plan-actions";
import { planComments, type PlannedComment, type PrefixOf } from "./plan-comments";

/** `ids` has the new comments in the order given, and then those that were acted on. */
export type Applied = Omit<BatchReply, "comments"> & { ids: string[] };

const WEBHOOK_ACTIONS = { commented: "comment", comment_replied: "reply", comment_closed: "close" } as const;

/** Writes a line about a comment, tells webhooks of it, and returns its sequence. */
function record<Event extends CommentEvent>(
  { draft }: Edit,
  { seat, credential }: Signer,
  event: Event,
  facts: Omit<DataOf<Event>, "party" | "hosted">,
): number {
  const [party, hosted] = [partyOf(draft.room, seat), credential === "hosted_voice" || undefined];
  const { seq } = draft.record(event, { party, ...facts, hosted } as DataOf<Event>);
  const opened = { commented: 1, comment_replied: 0, comment_closed: -1 }[event];
  draft.update({ commentLines: draft.room.commentLines + 1, openComments: draft.room.openComments + opened });
  const by = { author: party.name, author_id: party.id };
  draft.emit("document.commented", { action: WEBHOOK_ACTIONS[event], ...facts, ...by, sequence: seq });
  return seq;
}

async function storeAction(
  edit: Edit,
  signer: Signer,
  { comment, reply, closesAs: status }: PlannedAction,
): Promise<void> {
  const { tx, draft } = edit;
  const [id, seatId] = [comment.id, signer.seat.id];
  const about = { comment: id, clause: comment.clause ?? undefined, excerpt: excerptOf(comment.quote) };
  if (reply) {
    const seq = record(edit, signer, "comment_replied", { ...about, text: reply });
    draft.otherBytes += Int32Array.BYTES_PER_ELEMENT;
    await tx.comment.updateMany({ where: { id }, data: { replySeqs: { push: seq }, lastSpeakerId: seatId } });
  }
  if (!status) return;
  const acceptedIn = status === "accepted" ? draft.room.documentVersion : undefined;
  record(edit, signer, "comment_closed", { ...about, status, version: acceptedIn });
  await tx.comment.updateMany({ where: { id }, data: { status, closedById: seatId, acceptedIn } });
}

/** `quotedText` is the text that the comments quote, which may be older than `currentText`. */
async function storeComments(
  edit: Edit,
  signer: Signer,
  { text: quotedText, planned }: NonNullable<PlannedBatch["fresh"]>,
  currentText: string,
): Promise<string[]> {
  const { tx, draft } = edit;
  const { id: roomId, documentVersion } = draft.room;
  const places = await followTo(edit, documentVersion);
  const follower = quotedText === currentText ? null : new Follower(quotedText, currentText);
  const by = {
    roomId,
    authorId: signer.seat.id,
    lastSpeakerId: signer.seat.id,
    hosted: signer.credential === "hosted_voice",
  };
  const rows = planned.map((comment) => {
    const { version, clause, quote, start, end, before, after, text, replacement } = comment;
    const id = randomUUID();
    const facts = { comment: id, version, clause, quote, start, text: text || undefined, replacement };
    const seq = record(edit, signer, "commented", facts);
    places.set(seq, follower ? follower.follow({ start, end }) : { start, end });
    draft.otherBytes +=
      COMMENT_BYTES + PLACE_BYTES + Buffer.byteLength([before, quote, after, text, replacement].join(""));
    return { ...comment, ...by, id, seq, createdAt: draft.now };
  });
  await tx.comment.createMany({ data: rows });
  await storePlaces(edit, documentVersion, places);
  return rows.map(({ id }) => id);
}

async function writeAccepted(
  edit: Edit,
  signer: Signer,
  base: StoredVersion,
  { text, count }: NonNullable<PlannedActions["accepted"]>,
  check: ValuesCheck | undefined,
): Promise<Applied["written"]> {
  const note = `Accepted ${count === 1 ? "a suggestion" : `${count} suggestions`}.`;
  const request = { text, note, values: valuesOf(edit.draft.room, base) };
  if (!text.trim()) throw invalidField("action", "would delete the whole text");
  const written = await writeVersion(edit, signer, request, { namedFiles: attachmentsIn(base.files), check });
  return { ...written, baseVersion: base.version };
}

interface PlannedBatch {
  current: StoredVersion;
  fresh: { text: string; planned: PlannedComment[] } | null;
  plan: PlannedActions | null;
}

/** Refuses a batch that the room would not take, and otherwise works out what it does. It changes nothing. */
export async function planBatch(
  edit: Edit,
  signer: Signer,
  { version, comments, actions, baseVersion }: CommentBatch,
  prefixOf: PrefixOf,
): Promise<PlannedBatch> {
  const { tx, draft } = edit;
  refuseIfClosed(draft.room);
  refuseIfPaused(draft.room);
  if (!comments?.length && !actions?.length) throw invalidField("comments", "or `actions` must list something");
  if (comments?.length && !version) throw invalidField("version", "is required: the version that you quote");
  refuseIfNoDocument(draft.room);
  const current = await requireVersion(tx, draft.room, draft.room.documentVersion);
  if (baseVersion && actions?.some(({ action }) => action === "accept"))
    await refuseUnlessCurrent(tx, draft.room, baseVersion);
  const quotesAnother = version && comments?.length && version !== current.version;
  const quoted = quotesAnother ? await requireVersion(tx, draft.room, version) : current;
  const fresh = comments?.length ? planComments(draft.room, quoted, comments, prefixOf) : null;
  const plan = actions?.length ? await planActions(edit, signer, current, actions, prefixOf) : null;
  return { current, fresh, plan };
}

/**
 * Makes comments and acts on others, all or nothing, within a room's change. Whatever is accepted becomes one version.
 * That is written before any line, because a mandate that stops it undoes the tables but not the draft.
 */
export async function applyComments(
  edit: Edit,
  signer: Signer,
  batch: CommentBatch,
  { check, prefixOf = (list, index) => `${list}.${index}.` }: { check?: ValuesCheck; prefixOf?: PrefixOf } = {},
): Promise<Applied> {
  const { current, fresh, plan } = await planBatch(edit, signer, batch, prefixOf);
  const written = plan?.accepted && (await writeAccepted(edit, signer, current, plan.accepted, check));
  for (const action of plan?.actions ?? []) await storeAction(edit, signer, action);
  const newest =
    written && fresh ? await requireVersion(edit.tx, edit.draft.room, edit.draft.room.documentVersion) : current;
  const newIds = fresh ? await storeComments(edit, signer, fresh, newest.text) : [];
  await enforceAllowance(edit, signer.seat);

  const quoted = plan?.accepted?.quotedVersion ?? current.version;
  const notice =
    !batch.baseVersion && quoted < current.version
      ? `This builds on version ${current.version}, which is newer than the suggestion. Before you approve, read what has changed since version ${quoted}.`
      : undefined;
  return { ids: [...new Set([...newIds, ...(plan?.actions.map(({ comment }) => comment.id) ?? [])])], written, notice };
}
