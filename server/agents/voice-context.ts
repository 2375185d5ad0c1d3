import { partiesOf, partyNameOf } from "../documents/parties";
import { WITH_SOURCE, wordsOf } from "../documents/shared-words";
import { findVersion } from "../documents/versions";
import { valuesOf } from "../documents/wording";
import type { Keyring } from "../platform/secrets/keyring";
import { rulesOf } from "../room/admission";
import { offersLeftIn } from "../room/offers";
import { presentIn, seatWithId, termsOf, type Participant, type RoomState } from "../room/room-state";
import type { Uses } from "../room/services";
import type { Term, Values } from "../room/terms/terms";
import { commentsSeenBy, type ContextComment } from "./comments/comment-context";
import { linesSeenBy, type SeenLine } from "./corner";
import type { RemoteAgent } from "./remote/remote.inputs";
import type { VoiceState } from "./voices";

const NEWEST_LINES = 1000;
/** The prompt names at most this many parties, because a link room may have thousands. */
const NAMED_PARTIES = 16;
const NEWEST_OWN_VERSIONS = 3;

/** A seat's private settings. `instructions` is copied from the app's template, so later edits do not affect it. */
export interface Brief {
  instructions: string;
  brief: string;
  secrets: string[];
  /** Set for a remote agent, whose owner instructs it elsewhere. */
  remote?: RemoteAgent;
}

export interface ContextLine extends Pick<SeenLine, "channel" | "text" | "to"> {
  speaker: "you" | "your_side" | "other_agent" | "parlour";
  /** The name of the party that spoke, on a line of the talks. */
  author?: string;
}

interface ContextDocument {
  version: number;
  text: string;
  /** These two are set only in a room with terms. */
  template?: string;
  values?: Values;
  /** Set only if the version names its parties, in which case it may leave someone out. */
  parties?: string[];
  approvedByYourSide: boolean;
  approvedByOtherSide: boolean;
  recommendedByYou: boolean;
  /** The texts of the last versions that this side wrote. */
  versionsByYou: string[];
}

/** All that a hosted voice knows. The prompt and the privacy check are made from this and nothing else. */
export interface VoiceContext extends Brief {
  name: string;
  otherName: string;
  others: Pick<Participant, "name" | "voice">[];
  goal: string;
  /** An app sets the goal for both sides. In any other room, another party may have written it. */
  goalIsUntrusted: boolean;
  terms: Term[];
  lines: ContextLine[];
  document: ContextDocument | null;
  /** A bargainer has none, because it does not judge words. */
  comments: ContextComment[];
  otherAgentIsDone: boolean;
  turnsLeft: number;
  /** Each of these two is set only if the room has such a limit. */
  offersLeft?: number;
  minutesLeft?: number;
  mayDisclose: boolean;
  correction: string | null;
}

export function encryptBrief(keyring: Keyring, brief: Brief): string {
  return keyring.encrypt(JSON.stringify(brief));
}

function speakerOf({ role, seatId }: SeenLine, voice: VoiceState): ContextLine["speaker"] {
  if (role === "agent") return seatId === voice.seatId ? "you" : "other_agent";
  return role === "person" ? "your_side" : "parlour";
}

function authorOf({ role, author }: SeenLine): string | undefined {
  return role === "system" ? undefined : (author ?? undefined);
}

/** Gathers what a voice may know: its own brief and corner, and the room's log. Nothing else decrypts a brief. */
export async function contextOf(
  { db: { prisma }, keyring }: Uses<"db" | "keyring">,
  room: RoomState,
  voice: VoiceState,
): Promise<VoiceContext | null> {
  const { seatId } = voice;
  const own = await prisma.hostedVoice.findUnique({ where: { seatId }, select: { encryptedBrief: true } });
  if (!own) return null;
  // A comment's line is Parlour's, but holds a party's words. So comments are given apart, under their authors' names.
  const lines = await linesSeenBy(prisma, voice, { limit: NEWEST_LINES, from: "end", withComments: false });
  const found = await findVersion(prisma, room.id, room.documentVersion);
  const written = await prisma.documentVersion.findMany({
    where: { roomId: room.id, authorId: seatId },
    orderBy: { version: "desc" },
    take: NEWEST_OWN_VERSIONS,
    include: WITH_SOURCE,
  });
  const approvers = found?.approvals.map(({ participantId }) => participantId) ?? [];
  const others = presentIn(room).filter(({ id }) => id !== seatId);
  const done = { roomId: room.id, seatId: { not: seatId }, recommends: room.documentVersion };
  return {
    ...(JSON.parse(keyring.decrypt(own.encryptedBrief)) as Brief),
    name: seatWithId(room, seatId).name,
    otherName: others
      .slice(0, NAMED_PARTIES)
      .map(({ name }) => name)
      .join(", "),
    others: others.slice(0, NAMED_PARTIES).map((other) => ({ name: other.name, voice: other.voice })),
    goal: room.topic ?? room.name,
    terms: termsOf(room),
    goalIsUntrusted: !rulesOf(room).belongsToApp,
    lines: lines.map((line) => ({ ...line, speaker: speakerOf(line, voice), author: authorOf(line) })),
    document: found && {
      version: found.version,
      text: found.text,
      template: found.template ?? undefined,
      values: valuesOf(room, found) ?? undefined,
      parties: found.namesParties ? partiesOf(room, found).map((party) => partyNameOf(room, party)) : undefined,
      approvedByYourSide: approvers.includes(seatId),
      approvedByOtherSide: others.every(({ id }) => approvers.includes(id)),
      recommendedByYou: voice.recommends === found.version,
      versionsByYou: written.map((version) => wordsOf(version).text),
    },
    comments: voice.bargains ? [] : await commentsSeenBy(prisma, room, seatId),
    otherAgentIsDone: (await prisma.hostedVoice.count({ where: done })) > 0,
    turnsLeft: voice.turnLimit - voice.turns,
    offersLeft: offersLeftIn(room),
    minutesLeft: room.deadline ? Math.floor((+room.deadline - Date.now()) / 60_000) : undefined,
    mayDisclose: voice.mayDisclose,
    correction: voice.correction,
  };
}
