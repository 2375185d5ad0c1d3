import { z } from "zod";
import { signatureField } from "../keys/key.inputs";
import { speakerName } from "../platform/speaker-name";
import { filled, text, wholeNumber } from "../platform/validation";
import { LIMITS } from "../room/limits";
import { fileIds } from "../room/log/attachments";
import { messageFields } from "../room/log/message.inputs";
import { idempotencyKey, roomRef } from "../room/room.inputs";
import { valuesSchema } from "../room/terms/term.inputs";
import { DOCUMENT_LIMITS } from "./limits";

const version = wholeNumber(0, 2 ** 31 - 1);

/** In a link room, a name's password stands in for a token. */
const nameAndPassword = {
  author: speakerName(LIMITS.labelCharacters).nullish().describe("In a link room with no token: your name."),
  namePassword: messageFields.shape.namePassword.describe("In a link room with no token: your name's password."),
};

const edit = z.strictObject({
  old: text(DOCUMENT_LIMITS.characters).min(1, "must not be empty").describe("It must stand exactly once in the text."),
  new: text(DOCUMENT_LIMITS.characters),
});
export type TextEdit = z.infer<typeof edit>;

const mark = z.strictObject({
  key: z.string().describe("The term's name. Give it again to mark another place of the same figure."),
  quote: filled(text(DOCUMENT_LIMITS.noteCharacters)).describe("Words of the text that hold the figure, and no other."),
  start: wholeNumber(0).nullish().describe("Where `quote` begins, in UTF-16 units, if it stands more than once."),
  value: z.number().nullish().describe("What the figure means, if it can be read in two ways, as 1,500 can."),
  unit: z.string().nullish(),
});
export type Mark = z.infer<typeof mark>;

export const versionRequest = z.object({
  text: filled(text(DOCUMENT_LIMITS.characters)).nullish().describe("The whole text, in Markdown."),
  edits: z
    .array(edit)
    .min(1, "must list at least 1 edit")
    .max(DOCUMENT_LIMITS.edits, `must list at most ${DOCUMENT_LIMITS.edits} edits`)
    .nullish()
    .describe("In place of `text`: replacements, made in order."),
  baseVersion: version.describe("The current version, or 0 for the first."),
  note: text(DOCUMENT_LIMITS.noteCharacters).nullish().describe("What changed, for the log."),
  parties: z
    .array(text(LIMITS.roomNameCharacters))
    .max(DOCUMENT_LIMITS.parties, `must list at most ${DOCUMENT_LIMITS.parties} names`)
    .nullish()
    .describe(
      "Who must approve, by id or name. By default the parties of the version before, and at first everyone who has held a seat.",
    ),
  values: valuesSchema
    .nullish()
    .describe(
      "In a room with terms: your offer, one value for each. The text gives each as `{{key}}`. Alone, it keeps the text as it is.",
    ),
  marks: z
    .array(mark)
    .min(1, "must list at least 1 figure")
    .max(DOCUMENT_LIMITS.edits, `must list at most ${DOCUMENT_LIMITS.edits} figures`)
    .nullish()
    .describe("In place of `text`, in a room that was made without terms: figures of the text that become terms."),
  files: fileIds.describe(
    "The ids of uploads that are approved with the text. Without it, a whole `text` has none, and any other change keeps the current ones.",
  ),
  ...nameAndPassword,
});
export const writeInput = roomRef.extend({ ...versionRequest.shape, idempotencyKey: idempotencyKey.nullish() });
export type WriteInput = z.infer<typeof writeInput>;

export const approvalRequest = z.object({
  version: version.describe("The version that you read."),
  approve: z
    .boolean()
    .nullish()
    .describe("false withdraws your approval or, where you gave none, declines an amendment."),
  commentsSeen: version
    .nullish()
    .describe("The `latestSeq` of the comments that you read. A newer open one then gets 409 `unseen_comments`."),
  signature: signatureField,
  ...nameAndPassword,
});
export const approveInput = roomRef.extend({ ...approvalRequest.shape, idempotencyKey: idempotencyKey.nullish() });
export type ApproveInput = z.infer<typeof approveInput>;

/** The name password also opens the party's copy, once the room no longer lets that party in. */
export const documentRef = roomRef.extend({ namePassword: nameAndPassword.namePassword });
export type DocumentRef = z.infer<typeof documentRef>;

export const documentQuery = z.object({
  version: version.optional().describe("By default, the current one."),
  diffFrom: version.optional().describe("Gives a unified `diff` from that version, in place of `text`."),
  outline: z.boolean().optional().describe("Gives the `outline` of its clauses, in place of `text`."),
  clause: filled(text(200))
    .optional()
    .describe("Gives only this clause, by its number, such as 7.4(b), or its heading."),
});
export const readDocumentInput = documentRef.extend(documentQuery.shape);
export type ReadDocumentInput = z.infer<typeof readDocumentInput>;

export const certificateQuery = z.object({ version: version.optional().describe("By default, the last agreed one.") });
export const certificateInput = documentRef.extend(certificateQuery.shape);
export type CertificateInput = z.infer<typeof certificateInput>;
