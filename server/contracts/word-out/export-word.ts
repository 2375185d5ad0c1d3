import { readComments } from "../../comments/read-comments";
import { fromRoomOrCopy, keptDocument, type KeptVersions } from "../../copies/read-copy";
import { requireVersion } from "../../documents/versions";
import { visitorOf } from "../../room/access/access";
import { readWithRoom } from "../../room/access/open-room";
import { shownTo } from "../../room/access/watch-mask";
import type { RoomState } from "../../room/room-state";
import type { Context } from "../../room/trpc";
import { threadOf } from "./comment-threads";
import type { FileMark } from "./file-mark";
import { wordFileName } from "./file-name";
import { readHistory } from "./read-history";
import { WRITE_WORD } from "./word-tasks";
import type { WordFile, WordInput, WordQuery } from "./word.inputs";
import type { WordRequest } from "./write-word";

type MarkedRequest = WordRequest & { mark: FileMark };

export async function wordRequestFor(
  { services }: Pick<Context, "services">,
  room: RoomState,
  { version = room.documentVersion, diffFrom }: WordQuery,
): Promise<MarkedRequest> {
  const db = services.db.prisma;
  const { text, sha256 } = await requireVersion(db, room, version);
  const comments = await readComments(db, room, { version });
  return {
    text,
    mark: { version, sha256 },
    threads: comments.filter(({ status }) => status === "open").map(threadOf),
    history:
      diffFrom === undefined ? undefined : await readHistory(db, room, { from: diffFrom, to: version, comments }),
  };
}

async function fromRoom(context: Context, { version, diffFrom, ...ref }: WordInput): Promise<MarkedRequest> {
  const access = await readWithRoom(context.services, visitorOf(context, ref), (access) => Promise.resolve(access));
  return shownTo(access, await wordRequestFor(context, access.room, { version, diffFrom }));
}

/** A copy holds only agreed versions, so it cannot say who wrote each word, and names the versions instead. */
async function fromCopy(
  context: Context,
  held: KeptVersions,
  { diffFrom, ...input }: WordInput,
): Promise<MarkedRequest> {
  const shown = await keptDocument(context, held, input);
  const request = { text: shown.text ?? "", mark: { version: shown.version, sha256: shown.sha256 } };
  if (diffFrom === undefined) return request;
  const other = diffFrom === 0 ? null : await keptDocument(context, held, { ...input, version: diffFrom });
  const isBackwards = diffFrom > shown.version;
  const [older, newer] = other && isBackwards ? [shown, other] : [other, shown];
  const next = (older?.version ?? 0) + 1;
  const author = next < newer.version ? `Versions ${next} to ${newer.version}` : `Version ${newer.version}`;
  const steps = [{ text: newer.text ?? "", author, date: newer.createdAt }];
  return { ...request, history: { first: older?.text ?? "", steps, isBackwards } };
}

export async function wordFileOf(
  { services, client }: Pick<Context, "services" | "client">,
  request: MarkedRequest,
  diffFrom: number | undefined,
): Promise<WordFile> {
  const bytes = await services.background.run(WRITE_WORD, client, request);
  return { name: wordFileName(request.mark.version, diffFrom), base64: Buffer.from(bytes).toString("base64") };
}

export async function exportWord(context: Context, input: WordInput): Promise<WordFile> {
  return wordFileOf(context, await fromRoomOrCopy(context, input, fromRoom, fromCopy), input.diffFrom);
}
