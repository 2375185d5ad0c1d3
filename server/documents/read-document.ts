import { visitorOf, type RoomRef } from "../room/access";
import { withFilesAt } from "../room/attachments";
import { openRoom } from "../room/open-room";
import type { RoomState } from "../room/room-state";
import type { Context } from "../room/trpc";
import { shownTo } from "../room/watch-mask";
import type { ReadDocumentInput } from "./document.inputs";
import type { DocumentView, VersionSummary } from "./document.types";
import { summaryOf } from "./parties";
import { diffTo, FACTS, requireVersion, type VersionFacts } from "./versions";

export function documentViewOf(origin: string, room: RoomState, facts: VersionFacts): DocumentView {
  return {
    ...withFilesAt(origin, summaryOf(room, facts)),
    currentVersion: room.documentVersion,
    agreedVersion: room.agreedVersion,
  };
}

export async function readDocument(
  context: Context,
  { version, diffFrom, ...ref }: ReadDocumentInput,
): Promise<DocumentView> {
  const { prisma } = context.services.db;
  const access = await openRoom(context.services, visitorOf(context, ref), "read");
  const { room } = access;
  const stored = await requireVersion(prisma, room, version ?? room.documentVersion);
  const words =
    diffFrom === undefined
      ? { text: stored.text, template: stored.template ?? undefined }
      : { diff: await diffTo(prisma, room, diffFrom, stored) };
  return shownTo(access, { ...documentViewOf(context.origin, room, stored), ...words });
}

/** Every version without its text, oldest first. */
export async function listVersions(context: Context, ref: RoomRef): Promise<VersionSummary[]> {
  const access = await openRoom(context.services, visitorOf(context, ref), "read");
  const { room } = access;
  const where = { roomId: room.id, version: { lte: room.documentVersion } };
  const versions = await context.services.db.prisma.documentVersion.findMany({
    where,
    orderBy: { version: "asc" },
    ...FACTS,
  });
  return shownTo(
    access,
    versions.map((facts) => withFilesAt(context.origin, summaryOf(room, facts))),
  );
}
