import { z } from "zod";
import { quoted } from "../../platform/names";

// The lines about comments. `line-events.ts` lists them with the others.

const aboutComment = z.strictObject({
  party: z.strictObject({ id: z.uuid(), name: z.string() }),
  comment: z.uuid().describe("The comment's id."),
  clause: z.string().optional().describe("Where the comment was made."),
  hosted: z.literal(true).optional(),
});
const aboutEarlier = aboutComment.extend({ excerpt: z.string().describe("The first words of its quotation.") });

export const commentLineData = {
  commented: aboutComment.extend({
    version: z.int(),
    quote: z.string(),
    start: z.int().describe("Where `quote` stands in that version's text, in UTF-16 units."),
    text: z.string().optional(),
    replacement: z.string().optional(),
  }),
  comment_replied: aboutEarlier.extend({ text: z.string() }),
  comment_closed: aboutEarlier.extend({
    status: z.enum(["accepted", "rejected", "resolved", "superseded"]),
    version: z.int().optional().describe("The version that accepting wrote."),
  }),
};

export type CommentEvent = keyof typeof commentLineData;
type DataOf<Event extends CommentEvent> = z.infer<(typeof commentLineData)[Event]>;

export const isCommentEvent = (event: string | null | undefined): boolean => !!event && event in commentLineData;

const who = ({ party, hosted }: z.infer<typeof aboutComment>): string =>
  `${hosted ? "The agent of " : ""}${quoted(party.name)}`;

export const COMMENT_SENTENCES: { [Event in CommentEvent]: (data: DataOf<Event>) => string } = {
  commented(data) {
    const { comment, version, clause, quote, text, replacement } = data;
    const suggested = replacement ? `suggested ${quoted(replacement)} for` : "suggested deleting";
    const where = `${clause ? `clause ${quoted(clause)} of ` : ""}version ${version}`;
    const deed = `${replacement === undefined ? "commented on" : suggested} ${quoted(quote)} in ${where}`;
    return `${who(data)} ${deed} (comment ${comment})${text ? `: ${quoted(text)}` : "."}`;
  },
  comment_replied: (data) => `${who(data)} replied to comment ${data.comment}: ${quoted(data.text)}`,
  comment_closed(data) {
    const { comment, status, version } = data;
    if (status === "superseded")
      return `Comment ${comment} is superseded: ${quoted(data.party.name)} accepted another suggestion for its words.`;
    return `${who(data)} ${status} comment ${comment}${version ? `, in version ${version}` : ""}.`;
  },
};
