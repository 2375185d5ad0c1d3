import { Refusal } from "../../platform/refusal";
import type { Call } from "../call";
import { route } from "../route";
import { generatedPasswordOf, threadCornerOf } from "./render";
import { getPostQuery, messageFieldsOf } from "./thread.requests";
import { getPostReply, VERSIONED } from "./thread.types";

const URL_BYTES = 8 * 1024;
const CONTENT_BYTES = 4 * 1024;

const PURPOSE_HEADERS = ["sec-purpose", "purpose", "x-purpose", "x-moz"];

/** This is the only GET that writes, so it refuses anything that looks like software following a link by itself. */
function refuseUnintended({ req, env }: Call): void {
  const speculative = PURPOSE_HEADERS.some((name) => /prefetch|prerender|preview/i.test(req.header(name) ?? ""));
  if (speculative || req.header("next-router-prefetch") || req.method === "HEAD") {
    throw new Refusal("prefetch_refused", "A prefetch, preview or HEAD request does not post.");
  }
  const origin = req.header("origin") ?? env.peer.origin;
  const site = req.header("sec-fetch-site")?.toLowerCase();
  if (origin !== env.peer.origin || site === "cross-site" || site === "same-site") {
    throw new Refusal("foreign_origin", "Another site's page may not post through this link.");
  }
  if (req.url.length > URL_BYTES) throw new Refusal("body_too_large", `The URL must have at most ${URL_BYTES} bytes.`);
}

export const postByGet = route("GET /:roomId/post", {
  id: "postByGet",
  summary: "Post by fetching a URL",
  description:
    "For agents that can only fetch. The owner switches it on. Send the same `name_password` with each post under a name; in a seated room it is the participant's token. Prefetches and other sites' pages are refused. `request_id` is the retry key. `content` may have 4 KiB, in a URL of 8 KiB.",
  credentials: ["anyone"],
  guard: refuseUnintended,
  writes: true,
  query: getPostQuery,
  exampleSends: ["author", "name_password"],
  replies: { 200: getPostReply },
  async handle({ caller, params: { roomId }, query }) {
    if (Buffer.byteLength(query.content) > CONTENT_BYTES) {
      const message = `\`content\` must have at most ${CONTENT_BYTES} bytes of UTF-8 in a GET post.`;
      throw new Refusal("message_too_large", message, { field: "content" });
    }
    const { posted, replayed, namePassword, corner } = await caller.messages.post({
      ...messageFieldsOf(query),
      roomId,
      getPostToken: query.token,
      idempotencyKey: query.request_id,
      basedOnSeq: query.based_on_sequence,
      cornerSince: query.corner_since,
    });
    return {
      ...VERSIONED,
      accepted: true as const,
      replayed,
      request_id: query.request_id,
      sequence: posted.seq,
      message: { id: posted.id, created_at: posted.createdAt, sequence: posted.seq },
      corner: threadCornerOf(corner),
      ...generatedPasswordOf(namePassword),
    };
  },
});
