import { versionsByAccepting } from "../comments/read-comments";
import { EVERYONE } from "../documents/choose-parties";
import { DOCUMENT_LIMITS } from "../documents/limits";
import { awaitedIn, partiesOf } from "../documents/parties";
import { findVersion, type StoredVersion } from "../documents/versions";
import type { Transaction } from "../platform/database/database";
import { Keyring } from "../platform/secrets/keyring";
import { rulesOf } from "../room/admission";
import { offersLeftIn, offersMadeIn } from "../room/offers";
import { termsOf, type RoomState } from "../room/room-state";
import type { Uses } from "../room/services";
import { fillText, plainTemplate } from "../room/terms/term-text";
import type { Values } from "../room/terms/terms";
import { askForApproval } from "./approval-questions";
import { worthOf, type Mandate } from "./bargainer/mandate";
import { nextMove, type Move as BargainMove } from "./bargainer/next-move";
import type { Talks } from "./bargainer/talks";
import { plainQuestion, plainSentence } from "./bargainer/wording";
import { openQuestionsIn } from "./corner";
import type { Move } from "./model/move";
import type { Outcome } from "./outcomes";
import { GIVE_UP, GO_ON, holdMove, playMove, type PlayedMove } from "./play-move";
import { leakIn } from "./privacy/privacy-check";
import { trustsWords } from "./trust";
import type { VoiceContext } from "./voice-context";
import { IDLE, type VoiceState } from "./voices";

interface Standing extends StoredVersion {
  values: Values;
}

/** The talks have to end before the room runs out of versions or messages, or the voice out of turns. */
function offersThatFit(room: RoomState, { turnLimit, turns }: VoiceState, parties: number): number {
  const isApp = rulesOf(room).belongsToApp;
  // An app's hosted voices share their turns, and in a group each voice takes a turn on every offer.
  const byTurns = (turnLimit - turns - 1) * (isApp || parties > 2 ? 1 : 2);
  // All but one party may speak on an offer, and the message that reaches the cap closes the room.
  const byMessages = Math.floor((room.maxMessages - room.messageCount - 2) / Math.max(1, parties - 1));
  const byVersions = isApp ? Infinity : DOCUMENT_LIMITS.versions - offersMadeIn(room);
  return Math.min(byVersions, Math.max(1, Math.min(byTurns, byMessages)));
}

/** The share of the room's time that is left, from 1 at its opening to 0 at its deadline. */
function timeLeftIn({ createdAt, deadline }: RoomState): number | null {
  return deadline && Math.max(0, (+deadline - Date.now()) / (+deadline - +createdAt));
}

async function talksOf(db: Transaction, room: RoomState, voice: VoiceState, mandate: Mandate): Promise<Talks> {
  const versions = await db.documentVersion.findMany({
    where: { roomId: room.id, version: { lte: room.documentVersion } },
    orderBy: { version: "asc" },
    select: { version: true, authorId: true, values: true, byPerson: true, partyIds: true },
  });
  // Before a figure was marked as a term, the text stated it as the version that marked it does.
  const firstValues = versions.reduceRight<Values>(
    (later, { values }) => ({ ...later, ...(values as Values | null) }),
    {},
  );
  // Accepting a suggestion changes only words. Its values stay the offer of whoever made it, and concede nothing.
  const accepted = await versionsByAccepting(db, room);
  const offers = versions.flatMap(({ values, ...own }, index) => {
    // The text that the room was made with is no offer.
    if (!own.authorId) return [];
    const { authorId, byPerson } = versions.findLast((each, at) => at <= index && !accepted.has(each.version)) ?? own;
    return { by: authorId ?? own.authorId, values: { ...firstValues, ...(values as Values | null) }, byPerson };
  });
  const parties = partiesOf(room, versions.at(-1) ?? EVERYONE).length;
  return {
    terms: termsOf(room),
    mandate,
    me: voice.seatId,
    offers,
    parties,
    offersLeft: offersLeftIn(room),
    timeLeft: timeLeftIn(room),
    offersThatFit: offersThatFit(room, voice, parties),
    mandateSince: offersMadeIn(room, voice.mandateSince),
    goOns: voice.goOns.map((version) => offersMadeIn(room, version)),
  };
}

const move = (kind: Move["kind"], text: string, more?: Partial<PlayedMove>): PlayedMove => ({
  kind,
  text,
  document: "",
  options: [],
  ...more,
});

function stopAndAsk(keyring: Keyring, text: string, stop: Extract<BargainMove, { kind: "stop" }>): Outcome {
  return async (voices, voice) => {
    await playMove(keyring, voices, voice, move("say", text), { passesTurn: false });
    const { closedAt, documentVersion: version } = voices.edit.draft.room;
    const options = stop.cause === "no_offers_left" ? [GIVE_UP] : [GO_ON, GIVE_UP];
    if (!closedAt)
      await voices.ask(voice, { role: "agent", text: plainQuestion(stop), asks: "agent", options, version });
  };
}

/** What was agreed stands, so the bargainer concedes nothing more. Whether to amend it is for its person to say. */
function afterAgreement(current: StoredVersion | null): Outcome {
  return async (voices, voice) => {
    await voices.update([voice], IDLE);
    const { tx, draft } = voices.edit;
    if (!current || current.agreedAt || !(await awaitedIn(tx, draft.room)).some(({ id }) => id === voice.seatId))
      return;
    const isAsked = (await openQuestionsIn(tx, voice.roomId)).some(({ seatId }) => seatId === voice.seatId);
    if (!isAsked)
      await askForApproval(
        voices.edit,
        voice.seatId,
        "This would change what was agreed. Your agent has not judged it.",
      );
  };
}

export interface Bargain {
  /** The move in a plain sentence, and the values that it is about. Null for a move that takes no words. */
  speech: { plain: string; values: Values } | null;
  /** Given the words that it is to be made in. */
  outcome: (words: string) => Outcome;
}

/** Code chooses the move, from the voice's own mandate and the offers in the log. */
export async function planBargain(
  { db: { prisma }, keyring }: Uses<"db" | "keyring">,
  room: RoomState,
  voice: VoiceState,
  context: VoiceContext,
  mandate: Mandate,
): Promise<Bargain> {
  const current = (await findVersion(prisma, room.id, room.documentVersion)) as Standing | null;
  if (room.agreedVersion) return { speech: null, outcome: () => afterAgreement(current) };
  const talks = await talksOf(prisma, room, voice, mandate);
  const next = nextMove(talks);
  const plain = plainSentence(talks, next);
  if (next.kind === "stop") return { speech: null, outcome: () => stopAndAsk(keyring, plain, next) };

  const values = next.kind === "offer" ? next.values : (current?.values ?? {});
  const template = current?.template ?? plainTemplate(talks.terms);
  const isWithinLimits = worthOf(talks.terms, mandate, values) !== null;
  const approves = isWithinLimits && (await trustsWords(prisma, room, voice.seatId, template));
  const play = (played: PlayedMove, document = ""): Outcome => {
    const isHeld = leakIn({ ...played, text: "", document }, { ...context, brief: "" }) !== null;
    return (voices, own) =>
      isHeld ? holdMove(voices, own, "figure") : playMove(keyring, voices, own, { ...played, approves });
  };
  if (next.kind === "offer") {
    const offered = fillText(talks.terms, template, values);
    return { speech: { plain, values }, outcome: (words) => play(move("write_document", words, { values }), offered) };
  }

  // Its own offer is recommended once another party is ready to take it.
  const isTaken =
    context.otherAgentIsDone || Boolean(current?.approvals.some(({ participantId }) => participantId !== voice.seatId));
  const kind = next.kind === "accept" || (isTaken && isWithinLimits) ? "done" : "pass";
  const isSaidAlready =
    next.kind === "accept"
      ? voice.recommends === current?.version
      : isTaken ||
        context.lines.findLast(({ speaker, channel }) => speaker === "you" && channel === "talks")?.text === plain;
  const speech = next.kind === "accept" && !isSaidAlready ? { plain, values } : null;
  return { speech, outcome: (words) => play(move(kind, isSaidAlready ? "" : words || plain)) };
}
