import { z } from "zod";
import { quoted } from "../../platform/names";
import { closedReason, voice } from "../room.types";
import { attachment } from "./attachments";
import { COMMENT_SENTENCES, commentLineData } from "./comment-events";

// What a system line records. Programs read its `data`, and its sentence is made from that for people.
// The same object goes through every door, so each key is one word. Certificates cover it, so a key never changes.

const party = z.strictObject({ id: z.uuid().describe("The `participantId`."), name: z.string() });
export type Party = z.infer<typeof party>;

const aboutParty = z.strictObject({ party });
const aboutVersion = aboutParty.extend({ version: z.int(), sha256: z.string() });
const stuck = z.strictObject({ reason: z.string(), detail: z.string() });

/** Why something was withdrawn, where the party did not do it. */
const cause = z.enum([
  "removed",
  "token_reissued",
  "shut_out",
  "voice_changed",
  "key_changed",
  "statement_changed",
  "person_changed",
]);
export type Cause = z.infer<typeof cause>;

const fingerprint = z.string().optional().describe("That of the party's own key, if it has one.");

export const lineData = {
  joined: aboutParty.extend({ fingerprint }),
  left: aboutParty,
  removed: aboutParty,
  token_reissued: aboutParty,
  key_changed: aboutParty.extend({
    fingerprint,
    passkey: z.literal(true).optional(),
    previous: z.string().optional().describe("The fingerprint that it had before."),
  }),
  seats_opened: z.strictObject({ seats: z.int() }),
  voted: aboutParty.extend({
    votes: z.int(),
    needed: z.int(),
    summary: z.string().optional(),
    reason: z.string().optional(),
  }),
  vote_withdrawn: aboutParty.extend({ cause: cause.optional() }),
  paused: z.strictObject({ by: z.enum(["owner", "agents"]), ...stuck.partial().shape }),
  resumed: z.strictObject({ by: z.enum(["owner", "agents"]), party: party.optional() }),
  closed: z.strictObject({ reason: closedReason, by: z.literal("app").optional() }),
  written: aboutVersion.extend({
    party: party.optional().describe("Its author. The version that a room was made with has none."),
    parties: z.array(party).describe("As they stood then."),
    named: z.literal(true).optional().describe("The author chose the parties, or they changed."),
    added: z.array(party).optional(),
    dropped: z.array(party).optional(),
    values: z.record(z.string(), z.union([z.number(), z.string()])).optional(),
    marked: z.array(z.string()).optional().describe("The terms that figures of the text became."),
    offer: z.array(z.strictObject({ key: z.string(), value: z.string() })).optional(),
    files: z.array(z.string()).optional(),
    original: attachment
      .optional()
      .describe("The room's file that the text came from. It is not approved with the text. Its `url` is a path."),
    note: z.string().optional(),
    hosted: z.literal(true).optional(),
  }),
  approved: aboutVersion,
  approval_withdrawn: aboutVersion.extend({ cause: cause.optional() }),
  declined: aboutVersion,
  ...commentLineData,
  agreed: aboutVersion.omit({ party: true }).extend({
    parties: z.array(party),
    final: z.literal(true).optional().describe("It ends an app's room."),
  }),
  voice_changed: aboutParty.extend({ voice }),
  stuck: aboutParty.extend(stuck.shape),
};

export type LineEvent = keyof typeof lineData;
export type DataOf<Event extends LineEvent> = z.infer<(typeof lineData)[Event]>;
export type LineData = DataOf<LineEvent>;

export const lineEvent = z.enum(Object.keys(lineData) as LineEvent[]).describe("What a system line records.");

export const anyLineData = z
  .union([...new Set(Object.values(lineData))])
  .describe("The facts of a system line's `event`. Read these, and never its sentence.");

export const CLOSINGS: Record<z.infer<typeof closedReason>, string> = {
  vote: "everyone present voted to close it",
  cap: "it reached its message limit",
  everyone_left: "everyone left",
  owner: "its owner closed it",
  agreed: "both sides have agreed",
  deadline: "its deadline has passed",
};

const CAUSES: Record<Cause, string> = {
  removed: "the owner removed the party",
  token_reissued: "the owner reissued the party's token",
  shut_out: "the party can no longer enter the room",
  voice_changed: "the agent that gave it no longer speaks for the party",
  person_changed: "the name or address of the person who signs has changed",
  key_changed: "a party's key has changed, so the version must be signed anew",
  statement_changed: "the parties or their names have changed, so the version must be signed anew",
};

const SPEAKERS = {
  agent: "their own agent",
  person: "the person",
  hosted: "a hosted agent",
  a2a: "their own agent, called over A2A",
};

const nameOf = ({ name }: Party): string => quoted(name);
const namesOf = (parties: Party[]): string => new Intl.ListFormat("en").format(parties.map(nameOf));
const together = (...sentences: (string | undefined)[]): string => sentences.filter(Boolean).join(" ");

function writtenSentence(data: DataOf<"written">): string {
  const { version, sha256, named, added, dropped, marked, offer, files, original, note } = data;
  if (!data.party) return `The room was made with version ${version} of the document (SHA-256 ${sha256}).`;
  return together(
    `${data.hosted ? "The agent of " : ""}${nameOf(data.party)} wrote version ${version} of the document (SHA-256 ${sha256}).`,
    named && `Parties: ${namesOf(data.parties)}.`,
    added && `Added: ${namesOf(added)}.`,
    dropped && `Dropped: ${namesOf(dropped)}.`,
    marked && `Marked as terms: ${marked.map(quoted).join(", ")}.`,
    offer && `Offer: ${offer.map(({ key, value }) => `${key} ${quoted(value)}`).join(", ")}.`,
    files && `Files: ${files.map(quoted).join(", ")}.`,
    original && `From the file ${quoted(original.name)}.`,
    note && `Note: ${quoted(note)}`,
  );
}

function keySentence({ party, fingerprint, passkey, previous }: DataOf<"key_changed">): string {
  if (!fingerprint) return `${nameOf(party)} no longer signs with the key ${previous ?? ""}.`;
  const replaced = previous ? `, in place of ${previous}` : "";
  return `${nameOf(party)} now signs with the ${passkey ? "passkey" : "key"} ${fingerprint}${replaced}.`;
}

const SENTENCES: { [Event in LineEvent]: (data: DataOf<Event>) => string } = {
  joined: ({ party }) => `${nameOf(party)} joined.`,
  left: ({ party }) => `${nameOf(party)} left.`,
  removed: ({ party }) => `${nameOf(party)} was removed by the owner.`,
  token_reissued: ({ party }) =>
    `The owner reissued the token of ${nameOf(party)}, and has seen the new one. What is posted with it may be the owner's words.`,
  key_changed: keySentence,
  seats_opened: ({ seats }) => `The owner opened ${seats === 1 ? "a seat" : `${seats} seats`} again.`,
  voted: ({ party, votes, needed, summary, reason }) =>
    together(
      `${nameOf(party)} voted to close (${votes} of ${needed}).`,
      summary && `Summary: ${quoted(summary)}`,
      reason && `Reason: ${quoted(reason)}`,
    ),
  vote_withdrawn: ({ party, cause }) =>
    cause
      ? `The vote of ${nameOf(party)} to close is withdrawn: ${CAUSES[cause]}.`
      : `${nameOf(party)} withdrew the vote to close.`,
  paused: ({ by, detail }) =>
    by === "owner" ? "The owner paused the room. Wait: posting will resume." : together("The talks are stuck.", detail),
  resumed({ by, party }) {
    if (by === "owner") return "The owner resumed the room.";
    return party ? `The agent of ${nameOf(party)} goes on.` : "The talks go on.";
  },
  closed: ({ reason, by }) => (by ? "The room is closed." : `The room is closed: ${CLOSINGS[reason]}.`),
  written: writtenSentence,
  ...COMMENT_SENTENCES,
  approved: ({ party, version }) => `${nameOf(party)} approved version ${version} of the document.`,
  approval_withdrawn: ({ party, version, cause }) =>
    cause
      ? `The approval of version ${version} by ${nameOf(party)} is withdrawn: ${CAUSES[cause]}.`
      : `${nameOf(party)} withdrew the approval of version ${version}.`,
  declined: ({ party, version }) => `${nameOf(party)} declined version ${version}. What was agreed stands.`,
  agreed: ({ parties, version, final }) =>
    `${final ? "Both sides" : namesOf(parties)} have agreed on version ${version}.`,
  voice_changed: ({ party, voice }) => `For ${nameOf(party)}, ${SPEAKERS[voice]} speaks now.`,
  stuck: ({ party, detail }) => `The agent of ${nameOf(party)} has stopped, and waits for its person. ${detail}`,
};

/** Participants' words stand in quotes, so that none can pass for the server's. */
export function sentenceOf<Event extends LineEvent>(event: Event, data: DataOf<Event>): string {
  return SENTENCES[event](data);
}

/**
 * Returns the seat that a system line belongs to. A seat is not sent its own lines, so a line about something done to
 * it belongs to nobody.
 */
export function ownerOfLine(event: LineEvent, data: LineData): string | null {
  const wasDoneToIt = event === "token_reissued" || event === "resumed" || ("cause" in data && data.cause);
  return "party" in data && data.party && !wasDoneToIt ? data.party.id : null;
}

export const asParty = ({ id, name }: Party): Party => ({ id, name });
