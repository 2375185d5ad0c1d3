import { visitorOf, type RoomRef } from "../room/access/access";
import { readWithRoom } from "../room/access/open-room";
import { shownTo } from "../room/access/watch-mask";
import { withFilesAt } from "../room/log/attachments";
import { offersLeftIn } from "../room/offers";
import type { RoomState } from "../room/room-state";
import type { Context } from "../room/trpc";
import { diffTo } from "./changes";
import type { ReadDocumentInput } from "./document.inputs";
import type { DocumentView, VersionSummary } from "./document.types";
import { summaryOf } from "./parties";
import { statementFor } from "./statements";
import { FACTS, requireVersion, type VersionFacts } from "./versions";

export const pdfUrlOf = (origin: string, { roomId, version }: Pick<VersionFacts, "roomId" | "version">): string =>
  `${origin}/api/v1/rooms/${roomId}/agreement.pdf?version=${version}`;

export function documentViewOf(origin: string, room: RoomState, facts: VersionFacts): DocumentView {
  return {
    pdfUrl: facts.agreedAt ? pdfUrlOf(origin, facts) : undefined,
    ...withFilesAt(origin, summaryOf(room, facts)),
    currentVersion: room.documentVersion,
    agreedVersion: room.agreedVersion,
    offersLeft: offersLeftIn(room),
    openComments: room.openComments,
  };
}

export async function readDocument(
  context: Context,
  { version, diffFrom, ...ref }: ReadDocumentInput,
): Promise<DocumentView> {
  const { services } = context;
  const { access, stored } = await readWithRoom(services, visitorOf(context, ref), async (access, tx) => ({
    access,
    stored: await requireVersion(tx, access.room, version ?? access.room.documentVersion),
  }));
  const { room } = access;
  const words =
    diffFrom === undefined
      ? { text: stored.text, template: stored.template ?? undefined }
      : { diff: await diffTo(services.db.prisma, room, diffFrom, stored) };
  const statement = statementFor(room, stored, context.origin);
  return shownTo(access, { ...documentViewOf(context.origin, room, stored), statement, ...words });
}

/** Every version without its text, oldest first. */
export function listVersions(context: Context, ref: RoomRef): Promise<VersionSummary[]> {
  return readWithRoom(context.services, visitorOf(context, ref), async (access, tx) => {
    const { room } = access;
    const versions = await tx.documentVersion.findMany({
      where: { roomId: room.id },
      orderBy: { version: "asc" },
      ...FACTS,
    });
    return shownTo(
      access,
      versions.map((facts) => withFilesAt(context.origin, summaryOf(room, facts))),
    );
  });
}
