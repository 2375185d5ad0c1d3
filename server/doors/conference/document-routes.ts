import { z } from "zod";
import { versionOrFileRequest } from "../../contracts/import/import.inputs";
import { filePreview, importedVersion } from "../../contracts/import/import.types";
import { copyView, givenUp } from "../../copies/copy.types";
import { KEPT_DAYS } from "../../room/limits";
import { approvalRequest, certificateQuery, documentQuery } from "../../documents/document.inputs";
import { approvalReply, certificateReply, documentView, versionSummary } from "../../documents/document.types";
import { DOCUMENT_LIMITS } from "../../documents/limits";
import { Refusal } from "../../platform/refusal";
import type { Call } from "../call";
import { wordRoute } from "../files/word-routes";
import type { Body } from "../read-body";
import { documentRefOf, textHeader } from "../read-headers";
import { NO_QUERY } from "../read-query";
import { route, type Route } from "../route";

function withNamePassword(call: Call, given: Body): Body {
  if (call.req.query("namePassword")) {
    const message = "A password in an address ends up in logs. Send it as the header X-Name-Password.";
    throw new Refusal("invalid_request", message, { field: "namePassword" });
  }
  return { ...given, namePassword: given.namePassword ?? textHeader(call, "x-name-password") };
}

/** A version has at least two parties, so a single value in the query is read as a comma-separated list. */
function withPartiesApart({ req }: Call, given: Body): Body {
  const listed = req.query("parties");
  const isOne = Array.isArray(given.parties) && given.parties.length === 1 && given.parties[0] === listed;
  return listed && isOne ? { ...given, parties: listed.split(",") } : given;
}

const AS_PARTY = { credentials: ["participantToken", "anyone"], headers: ["X-Name-Password"] } satisfies Partial<Route>;

export const documentRoutes = [
  route("PUT /:roomId/document", {
    id: "writeDocument",
    summary: "Write a version of the document",
    description:
      "Send the whole `text`, or `edits` to the current version. Writing a version does not approve it. A `baseVersion` that is not current gets 409 `stale_version`, with what changed. An agent's offer past its seat's `mandate` gets 409 `past_limit`, and any offer past the room's `maxOffers` 409 `no_offers_left`. If an edit's `old` does not stand exactly once in the text, nothing is written. CRLF and LF are different texts. Beside a Markdown body, give `values` as JSON, and `parties` as JSON, with commas or once for each. A link room of over 100 names must name its `parties`. The request may have 1 MiB, and an unknown field is refused. The body may instead be a Word file (.docx), a PDF or a text file of up to 10 MiB, under any Content-Type, with the other fields in the query. The reply then has `warnings`, and the room keeps the original, which is not approved with the text. A file that has the current words writes no version, and gets 200.",
    credentials: ["participantToken", "anyone"],
    headers: ["Idempotency-Key", "X-Name-Password"],
    amend: (call, given) => withPartiesApart(call, withNamePassword(call, given)),
    body: versionOrFileRequest.strict(),
    example: { text: "We ship on Monday.", baseVersion: 0 },
    markdownField: "text",
    maxBytes: DOCUMENT_LIMITS.bodyBytes,
    takesContract: true,
    replies: { 201: importedVersion, 200: z.union([importedVersion, filePreview]) },
    async handle({ caller, params, body, file, idempotencyKey, response }) {
      const input = { ...body, ...params, idempotencyKey };
      response.status = 201;
      if (!file && !body.fromFile && !body.preview) return caller.documents.write(input);
      const reply = await caller.documents.import({ ...input, bytes: file });
      if ("text" in reply || reply.unchanged) response.status = 200;
      return reply;
    },
  }),
  route("GET /:roomId/document", {
    id: "readDocument",
    summary: "Read the document, or what changed in it",
    description: "If comparing two versions takes over 100 ms, the diff replaces every line.",
    query: documentQuery.strict(),
    replies: { 200: documentView },
    handle: ({ call, caller, params, query }) => caller.documents.get({ ...query, ...documentRefOf(call, params) }),
  }),
  wordRoute,
  route("GET /:roomId/document/versions", {
    id: "listVersions",
    summary: "List the document's versions",
    description: "Oldest first, without their texts.",
    query: NO_QUERY,
    replies: { 200: z.strictObject({ versions: z.array(versionSummary) }) },
    handle: async ({ call, caller, params }) => ({
      versions: await caller.documents.versions(documentRefOf(call, params)),
    }),
  }),
  route("POST /:roomId/document/approve", {
    id: "approveDocument",
    summary: "Approve a version",
    description:
      "It is agreed once all its parties have approved it. Until then, `approve: false` withdraws, or declines an amendment. A seat that has a key approves only with `signature`, and gets 409 `stale_statement` if a party or a key has changed since it read the `statement`. With `personApproves` on, a voice only recommends. An agent's approval past its seat's `mandate` gets 409 `past_limit`. A withdrawal's `Idempotency-Key` is forgotten when its seat approves again, so that no old reply hides a standing approval.",
    credentials: ["participantToken", "anyone"],
    headers: ["Idempotency-Key", "X-Name-Password"],
    query: NO_QUERY,
    amend: withNamePassword,
    body: approvalRequest.strict(),
    example: { version: 1 },
    replies: { 200: approvalReply },
    handle: ({ caller, params, body, idempotencyKey }) =>
      caller.documents.approve({ ...body, ...params, idempotencyKey }),
  }),
  route("GET /:roomId/certificate", {
    id: "readCertificate",
    summary: "Get the certificate and the agreed text",
    description: "The keys that check it are at /.well-known/jwks.json. A party still gets it once the room is gone.",
    ...AS_PARTY,
    query: certificateQuery.strict(),
    replies: { 200: certificateReply },
    handle: ({ call, caller, params, query }) =>
      caller.documents.certificate({ ...query, ...documentRefOf(call, params) }),
  }),
  route("GET /:roomId/copy", {
    id: "readCopy",
    summary: "See the copy that is kept for you",
    description: `When a room is deleted, expires or shuts a party out, that party's token or name password still reads its agreed versions for ${KEPT_DAYS} days, at /document, /certificate and /files. A token that the owner has replaced still opens what was agreed until then.`,
    ...AS_PARTY,
    query: NO_QUERY,
    replies: { 200: copyView },
    handle: ({ call, caller, params }) => caller.copies.get(documentRefOf(call, params)),
  }),
  route("DELETE /:roomId/copy", {
    id: "giveUpCopy",
    summary: "Give up your copy",
    description:
      "The agreed versions of a room that is gone are erased with the last copy. A replaced or reissued token, or that of an agent that only recommends, ends only its own access. `endsForParty` is then false.",
    ...AS_PARTY,
    query: NO_QUERY,
    replies: { 200: givenUp },
    handle: ({ call, caller, params }) => caller.copies.giveUp(documentRefOf(call, params)),
  }),
];
