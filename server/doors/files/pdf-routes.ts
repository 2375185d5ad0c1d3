import { certificateQuery } from "../../documents/document.inputs";
import { PDF_TYPE, WARNINGS_HEADER } from "../../pdf/pdf.types";
import type { Caller } from "../../router";
import type { Call } from "../call";
import { documentRefOf } from "../read-headers";
import { NO_QUERY } from "../read-query";
import { route, type Route } from "../route";
import { sendStored } from "./send-file";

/** Proxies refuse a reply whose headers pass a few kilobytes. */
const MOST_WARNING_CHARACTERS = 2000;

/** A header holds only ASCII, so other characters become JSON's escapes. */
function warningsHeaderOf(warnings: string[]): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const header = JSON.stringify(warnings).replace(/[^ -~]/g, escape);
  if (header.length <= MOST_WARNING_CHARACTERS) return header;
  return warningsHeaderOf([
    ...warnings.slice(0, -2),
    "There are more warnings. Verifying the PDF shows what it lacks.",
  ]);
}

export async function sendPdf(call: Call, caller: Caller, key: string): Promise<Response> {
  const { read, warnings, ...file } = await caller.pdf.open({ key });
  if (warnings.length > 0) call.env.outgoing.setHeader(WARNINGS_HEADER, warningsHeaderOf(warnings));
  return sendStored(call, { ...file, type: PDF_TYPE }, read);
}

export const PDF_DOCS = {
  description:
    "It has the agreed text and a page of signers, under a PAdES seal. The certificate, the exact text and the version's files are attached. It is made when it is first asked for, and then never changes. If it is not ready in 15 seconds, or its timestamp authority fails, the reply is 503 `pdf_delayed`. The header `X-Parlour-Warnings` lists, as JSON, anything that could not be printed or attached.",
  replies: {
    200: { type: PDF_TYPE, description: "The PDF." },
    206: { type: PDF_TYPE, description: "The bytes that `Range` asked for." },
    304: { description: "The PDF is the one that `If-None-Match` names." },
  },
};

export const pdfRoute = route("GET /:roomId/agreement.pdf", {
  id: "downloadAgreement",
  summary: "Download an agreed version as a PDF",
  ...PDF_DOCS,
  credentials: ["participantToken", "anyone"],
  headers: ["X-Name-Password"],
  query: certificateQuery.strict(),
  handle: async ({ call, caller, params, query }) =>
    sendPdf(call, caller, (await caller.pdf.get({ ...query, ...documentRefOf(call, params) })).key),
});

export const threadPdfRoute: Route = { ...pdfRoute, id: `${pdfRoute.id}InThread`, sameAs: pdfRoute.id };

export const pdfLinkRoute = route("GET /api/v1/pdfs/:key", {
  id: "downloadAgreementByLink",
  summary: "Download a PDF by a link from a mail, a page or MCP",
  description: "The link opens that one PDF for a time, and nothing else.",
  credentials: ["anyone"],
  query: NO_QUERY,
  replies: PDF_DOCS.replies,
  handle: ({ call, caller, params }) => sendPdf(call, caller, params.key),
});
