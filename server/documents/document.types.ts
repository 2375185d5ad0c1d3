import { z } from "zod";
import { certifiedKey } from "../keys/key.types";
import { attachment } from "../room/log/attachments";
import { whoSigns } from "../room/participants/who-signs";
import { requirement } from "../room/requirement.inputs";
import { participantView, roomView, voice } from "../room/room.types";

const sha256 = z.string().describe("The hex SHA-256 of the text's UTF-8.");

const { offersLeft } = roomView.shape;

export const writtenVersion = z.strictObject({ version: z.int(), sha256, offersLeft });
export type WrittenVersion = z.infer<typeof writtenVersion>;

export const versionSummary = writtenVersion.omit({ offersLeft: true }).extend({
  author: z.string(),
  authorId: z.uuid().nullable().describe("Null for the version that the room was made with."),
  note: z.string().nullable(),
  values: z.record(z.string(), z.union([z.number(), z.string()])).nullable(),
  files: z.array(attachment).optional().describe("They are approved with the text."),
  parties: z.array(
    z.strictObject({
      id: z.uuid().describe("The seat's `participantId`. A name is only a label."),
      name: z.string(),
      approved: z.boolean(),
      declined: z.literal(true).optional().describe("It has declined this amendment."),
      domain: z.string().optional(),
      fingerprint: participantView.shape.fingerprint,
    }),
  ),
  unmet: z.array(requirement).optional().describe("What the room requires, and the newest version still lacks."),
  agreed: z.boolean().describe("Whether all its parties, two or more, have approved this version."),
  createdAt: z.iso.datetime(),
});
export type VersionSummary = z.infer<typeof versionSummary>;

const keptUntil = z.iso.datetime().optional().describe("Set where this is your own copy, which is kept until then.");

const clause = z.strictObject({
  name: z
    .string()
    .describe("Ask for it by this. It is its number or else its heading, with a count if that is repeated."),
  number: z.string().nullable(),
  heading: z.string(),
  level: z.int(),
  start: z.int(),
  end: z.int().describe("With `start`, its place in the text, in UTF-16 units."),
});

export const documentView = versionSummary.extend({
  pdfUrl: z.string().optional().describe("Where to get the agreement as one PDF, once the version is agreed."),
  text: z.string().optional().describe("Left out for a `diff`."),
  template: z
    .string()
    .optional()
    .describe("In a room with terms: the text before its values are filled in. `edits` apply to this."),
  diff: z.string().optional(),
  outline: z.array(clause).optional(),
  clause: clause
    .extend({ alsoMatching: z.array(z.string()) })
    .optional()
    .describe("The clause that `text` holds."),
  openComments: z.int().optional().describe("How many comments are open. They block no approval. A copy has none."),
  statement: z.string().optional().describe("What a seat that has a key signs, to approve this version."),
  currentVersion: z.int(),
  agreedVersion: z.int().nullable().describe("The last agreed version, which stands until a later one is agreed."),
  offersLeft,
  keptUntil,
});
export type DocumentView = z.infer<typeof documentView>;

export const approvalReply = documentView
  .omit({ text: true, template: true, diff: true, outline: true, clause: true, statement: true, keptUntil: true })
  .extend({
    certificate: z.string().optional().describe("A compact JWS, once the version is agreed."),
    recommended: z.literal(true).optional().describe("Your person approves for this seat, and has been asked."),
    notice: z.string().optional(),
    declined: z.literal(true).optional().describe("You have declined this amendment."),
  });
export type ApprovalReply = z.infer<typeof approvalReply>;

export const certificateReply = z.strictObject({ jws: z.string(), text: z.string(), keptUntil });
export type CertificateReply = z.infer<typeof certificateReply>;

export const certifiedFile = z.object({ name: z.string(), size: z.int(), sha256: z.string() });
export type CertifiedFile = z.infer<typeof certifiedFile>;

/** Unknown fields are accepted, because later releases may add some. */
export const certificatePayload = z.object({
  iss: z.string(),
  iat: z.int(),
  /** Names the agreement in what its parties sign. It opens nothing. */
  agreementId: z.string().optional(),
  /** True for a certificate from an app's test room, which is not a real agreement. */
  test: z.boolean().optional(),
  require: z.array(z.string()).optional(),
  document: z.object({ version: z.int(), sha256, values: versionSummary.shape.values, files: z.array(certifiedFile) }),
  parties: z.array(
    z.object({
      id: z.string().optional(),
      name: z.string(),
      voice,
      approvedAt: z.iso.datetime(),
      credential: z.string(),
      /** Whether the link to the seat's page came through its agent, which could have used it. */
      linkViaAgent: z.boolean().optional(),
      domain: z.string().optional(),
      ...whoSigns.shape,
      ...certifiedKey.shape,
    }),
  ),
  transcript: z.object({ through: z.int(), sha256: z.string() }),
});
export type CertificatePayload = z.infer<typeof certificatePayload>;

export const keySet = z.object({
  keys: z.array(
    z.object({ kty: z.string(), crv: z.string(), x: z.string(), kid: z.string(), alg: z.string(), use: z.string() }),
  ),
});
export type KeySet = z.infer<typeof keySet>;
