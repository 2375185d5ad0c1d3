import { decodeJwt } from "jose";
import { z } from "zod";
import { importedVersion } from "../../contracts/import/import.types";
import { documentQuery, versionRequest } from "../../documents/document.inputs";
import type { CertificatePayload, DocumentView } from "../../documents/document.types";
import { pdfPathOf } from "../../pdf/pdf.types";
import { Refusal } from "../../platform/refusal";
import { wholeNumber } from "../../platform/validation";
import { cursor } from "../../room/log/message.inputs";
import { idempotencyKeyOf } from "../read-headers";
import { commentsWithin } from "./comment-tools";
import { defineTool } from "./define-tool";
import { fileIdsArg } from "./file-tools";
import { bytesBeside, firstWithin, textWithin } from "./result-size";
import { asParticipant, asSigner, callerWith, retryKey, roomIdOf } from "./room-args";

const { shape } = versionRequest;
const offer = versionRequest.pick({ values: true, marks: true });

function factsOf({
  pdfUrl,
  createdAt,
  currentVersion,
  agreedVersion,
  authorId,
  keptUntil,
  offersLeft,
  openComments,
  clause,
  ...rest
}: Omit<DocumentView, "text" | "template" | "diff">): object {
  return {
    pdf_url: pdfUrl,
    ...rest,
    author_id: authorId,
    created_at: createdAt,
    current_version: currentVersion,
    agreed_version: agreedVersion,
    kept_until: keptUntil,
    offers_left: offersLeft,
    open_comments: openComments,
    clause: clause && { name: clause.name, heading: clause.heading, also_matching: clause.alsoMatching },
  };
}

type Part = Record<string, unknown> & { nextOffset?: number };

function wordsWithin(bytes: number, field: string, whole: string, offset: number): Part {
  const { text, nextOffset } = textWithin(bytes, whole, offset);
  return { [field]: text, nextOffset };
}

function outlineWithin(bytes: number, whole: NonNullable<DocumentView["outline"]>, offset: number): Part {
  const rest = whole.slice(offset).map(({ name, heading, level }) => ({ name, heading, level }));
  const outline = firstWithin(bytes, rest);
  return { outline, nextOffset: outline.length < rest.length ? offset + outline.length : undefined };
}

export const readDocument = defineTool({
  name: "read_document",
  description: "Read the room's document, and who has approved it.",
  effect: "reads",
  args: {
    ...asParticipant,
    name_password: asSigner.name_password,
    version: wholeNumber(1).optional(),
    diff_from: wholeNumber(1).optional().describe("Gives the changes since that version"),
    pdf: z.boolean().optional().describe("Gives a link to the agreed PDF"),
    certificate: z.boolean().optional().describe("Gives the agreed version and its proof"),
    template: z.boolean().optional().describe("With terms: gives the text that edits apply to"),
    outline: z.boolean().optional().describe("Lists its clauses"),
    clause: documentQuery.shape.clause.describe("Only this one, such as 7.4"),
    comments: z.boolean().optional().describe("Gives the open comments"),
    closed_comments: z.boolean().optional(),
    offset: cursor.default(0),
  },
  async run(call, { room_url: url, participant_token: token, diff_from: diffFrom, offset, ...wanted }) {
    if (offset > 0 && wanted.version === undefined) {
      throw new Refusal("invalid_request", "`offset` needs `version`, so that all parts are of one text.", {
        field: "version",
      });
    }
    const { documents } = callerWith(call, token);
    const ref = { roomId: roomIdOf(call, url), namePassword: wanted.name_password, version: wanted.version };
    if (wanted.pdf) {
      const { key, ...pdf } = await callerWith(call, token).pdf.get(ref);
      return { ...pdf, pdf_url: call.env.peer.origin + pdfPathOf(key), notice: "The link works for an hour." };
    }
    if (wanted.comments || wanted.closed_comments) {
      const status = wanted.closed_comments ? "all" : "open";
      return commentsWithin(await callerWith(call, token).comments.list({ ...ref, status }), offset);
    }
    const certificate = wanted.certificate ? (await documents.certificate(ref)).jws : undefined;
    const version = certificate ? decodeJwt<CertificatePayload>(certificate).document.version : ref.version;
    const asked = { version, diffFrom, outline: wanted.outline, clause: wanted.clause };
    const { text, template, diff, outline, ...view } = await documents.get({ ...ref, ...asked });
    const wordQuery = `version=${view.version}${diffFrom ? `&diffFrom=${diffFrom}` : ""}`;
    const wordUrl = `${call.env.peer.origin}/api/v1/rooms/${ref.roomId}/document.docx?${wordQuery}`;
    const facts = { ...factsOf(view), certificate, word_url: wordUrl };
    const field = diff !== undefined ? "diff" : wanted.template && template ? "template" : "text";
    const { nextOffset, ...part } =
      outline && !view.clause
        ? outlineWithin(bytesBeside(facts), outline, offset)
        : wordsWithin(bytesBeside(facts), field, { text, template, diff }[field] ?? "", offset);
    const notice = nextOffset && `It goes on: repeat the call with version ${view.version} and offset ${nextOffset}.`;
    return { ...facts, ...part, next_offset: nextOffset, notice };
  },
});

export const writeDocument = defineTool({
  name: "write_document",
  description: "Write a new version: the whole text, or edits to the current one. This does not approve it.",
  effect: "adds",
  args: {
    ...asSigner,
    base_version: cursor.describe("The current version; 0 for the first"),
    text: shape.text.describe(""),
    edits: shape.edits.describe(""),
    from_file: z.string().optional().describe("Id of a Word or PDF file to convert"),
    values: z
      .unknown()
      .meta({ type: "object" })
      .optional()
      .describe("Your offer on each of the room's terms; text has them as {{key}}"),
    marks: z
      .unknown()
      .meta({ type: "array", items: { type: "object" } })
      .optional()
      .describe('Makes figures terms: [{"key":"days","quote":"30 days"}]'),
    files: fileIdsArg,
    note: shape.note.describe(""),
    parties: shape.parties.describe("Who must approve; by default as before"),
    idempotency_key: retryKey,
  },
  async run(
    call,
    {
      room_url: url,
      participant_token: token,
      base_version,
      name_password,
      idempotency_key,
      values,
      marks,
      from_file: fromFile,
      ...version
    },
  ) {
    const { documents } = callerWith(call, token);
    const input = {
      ...version,
      ...offer.parse({ values, marks }),
      roomId: roomIdOf(call, url),
      baseVersion: base_version,
      namePassword: name_password,
      idempotencyKey: idempotency_key ?? idempotencyKeyOf(call),
    };
    const reply = await (fromFile ? documents.import({ ...input, fromFile }) : documents.write(input));
    const { offersLeft, originalId, ...written } = importedVersion.parse(reply);
    return { ...written, offers_left: offersLeft, original_id: originalId };
  },
});

export const approveDocument = defineTool({
  name: "approve_document",
  description: "Approve the version that you read. Once all its parties have, it is agreed for good.",
  effect: "ends",
  args: {
    ...asSigner,
    version: cursor,
    approve: z.boolean().optional().describe("false withdraws or declines"),
    signature: z.string().optional().describe("With a key: JWS of the statement"),
  },
  async run(call, { room_url: url, participant_token: token, name_password: namePassword, ...approval }) {
    const { documents } = callerWith(call, token);
    const reply = await documents.approve({ ...approval, namePassword, roomId: roomIdOf(call, url) });
    const notice = reply.recommended
      ? "Your person approves for this seat, and has been asked. Wait for messages."
      : reply.notice;
    return { ...factsOf(reply), notice };
  },
});
