import { wordFileOf, wordRequestFor } from "../../contracts/word-out/export-word";
import type { WordFile, WordQuery } from "../../contracts/word-out/word.inputs";
import { certificateOf } from "../../documents/certificate";
import type { CertificateReply } from "../../documents/document.types";
import { outlineOf } from "../../documents/outline/outline";
import { partOf } from "../../documents/outline/read-part";
import { summaryOf } from "../../documents/parties";
import { statementFor } from "../../documents/statements";
import { requireVersion } from "../../documents/versions";
import { pdfViewOf } from "../../pdf/pdf-keys";
import type { PdfView } from "../../pdf/pdf-view";
import { pdfOf } from "../../pdf/read-pdf";
import { readSnapshot, type Transaction } from "../../platform/database/database";
import { SYSTEM_NAME } from "../../platform/names";
import { PAGE_BYTES } from "../../platform/page-budget";
import { Refusal } from "../../platform/refusal";
import { roomNotFound } from "../../room/access/access";
import { LIMITS } from "../../room/limits";
import { readLines } from "../../room/log/read-lines";
import { threadMessageOf, type ThreadMessage } from "../../room/log/thread-message";
import { termsOf, type RoomState } from "../../room/room-state";
import type { AsApp } from "../app-access";
import type { AppOutline } from "../comment.types";
import type { LogQuery } from "../hosted-requests.types";
import type { DocumentView, HostedExport } from "../hosted.types";
import { appRulesOf, findHostedRoom, refOf, type AppRoom } from "./hosted-room";

// Reads an app room's record: its log, its versions, its certificate and its PDF.

interface VersionRef {
  id: string;
  version: number;
}

export async function appRoomIn({ services, app }: AsApp, tx: Transaction, id: string): Promise<[RoomState, AppRoom]> {
  const hosted = await findHostedRoom(tx, app, id);
  const room = await services.rooms.seenBy(tx, hosted.roomId);
  if (!room) throw roomNotFound();
  return [room, hosted];
}

function openAppRoom(context: AsApp, id: string): Promise<[RoomState, AppRoom]> {
  return readSnapshot(context.services.db, (tx) => appRoomIn(context, tx, id));
}

export async function readOutline(context: AsApp, ref: VersionRef): Promise<AppOutline> {
  const { version, text } = await readDocument(context, ref);
  return { version, outline: outlineOf(text) };
}

export async function readDocument(
  context: AsApp,
  { id, version, clause }: VersionRef & { clause?: string },
): Promise<DocumentView> {
  const [room, hosted] = await openAppRoom(context, id);
  const stored = await requireVersion(context.services.db.prisma, room, version);
  const { sha256, values, agreed, createdAt: created_at } = summaryOf(room, stored);
  const statement = statementFor(room, stored, context.origin);
  return {
    version,
    from: refOf(hosted, stored.authorId) ?? SYSTEM_NAME,
    text: partOf({ text: stored.text }, { clause }).text ?? "",
    sha256,
    values,
    open_comments: room.openComments,
    statement,
    agreed,
    created_at,
  };
}

export async function readWordFile(context: AsApp, id: string, query: WordQuery): Promise<WordFile> {
  const [room] = await openAppRoom(context, id);
  return wordFileOf(context, await wordRequestFor(context, room, query), query.diffFrom);
}

async function openAgreedRoom(context: AsApp, id: string): Promise<RoomState> {
  const [room] = await openAppRoom(context, id);
  if (room.agreedVersion) return room;
  throw new Refusal("certificate_not_found", "The room is not agreed.", {}, "Ask again once both sides have approved.");
}

export async function readCertificate(context: AsApp, id: string): Promise<CertificateReply> {
  return certificateOf(context, await openAgreedRoom(context, id));
}

export async function readPdf(context: AsApp, id: string): Promise<PdfView> {
  return pdfViewOf(context.services.keyring, await pdfOf(context, await openAgreedRoom(context, id)));
}

export async function exportHead(context: AsApp, id: string): Promise<HostedExport["room"]> {
  const [room, { status }] = await openAppRoom(context, id);
  return {
    id: room.id,
    watch_id: room.watchId,
    topic: room.topic ?? "",
    terms: termsOf(room).length > 0 ? termsOf(room) : undefined,
    ...appRulesOf(room),
    status,
    test: room.isTest,
    agreed_by: room.agreedBy,
    agreed_version: room.agreedVersion,
    latest_message: room.latestSeq,
    document_version: room.documentVersion,
    created_at: room.createdAt.toISOString(),
  };
}

export async function readLog(context: AsApp, { id, after, through }: LogQuery): Promise<ThreadMessage[]> {
  const [room] = await openAppRoom(context, id);
  const range = { after, through, limit: LIMITS.pageLines, maxBytes: PAGE_BYTES };
  return (await readLines(context.services.db, room, range)).map(threadMessageOf);
}

export async function exportVersion(
  context: AsApp,
  { id, version }: VersionRef,
): Promise<HostedExport["document"]["versions"][number]> {
  const [room] = await openAppRoom(context, id);
  const stored = await requireVersion(context.services.db.prisma, room, version);
  const { createdAt: created_at, ...summary } = summaryOf(room, stored);
  const certificate = summary.agreed ? (await certificateOf(context, room, version)).jws : null;
  return { ...summary, text: stored.text, certificate, created_at };
}
