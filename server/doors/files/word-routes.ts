import { wordQuery } from "../../contracts/word-out/word.inputs";
import { documentRefOf } from "../read-headers";
import { route, type Route } from "../route";
import { sendWord, WORD_REPLY } from "./send-word";

export const wordRoute = route("GET /:roomId/document.docx", {
  id: "readDocumentAsWord",
  summary: "Get the document as a Word file",
  description:
    "It holds the open comments. With `diffFrom` it has tracked changes, each under its author's name. Send it back edited as the body of `PUT /document`, and only the edits differ.",
  credentials: ["participantToken", "anyone"],
  headers: ["X-Name-Password"],
  query: wordQuery.strict(),
  replies: WORD_REPLY,
  handle: async ({ call, caller, params, query }) =>
    sendWord(call, await caller.documents.word({ ...query, ...documentRefOf(call, params) })),
});

export const threadWordRoute: Route = { ...wordRoute, id: `${wordRoute.id}InThread`, sameAs: wordRoute.id };
