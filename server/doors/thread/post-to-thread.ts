import { Refusal } from "../../platform/refusal";
import { threadMessageOf } from "../../room/log/thread-message";
import type { Caller } from "../../router";
import { callCredentials, type Call } from "../call";
import { roomForDocument } from "../files/opening-document";
import { prefersMinimal } from "../prefer";
import type { Body } from "../read-body";
import { textHeader } from "../read-headers";
import { route, type Route } from "../route";
import { concernsText, cornerText, fieldList, markdownOf } from "./markdown";
import { generatedPasswordOf, threadCornerOf, threadRetentionOf, waitGuidanceOf } from "./render";
import { createRequest, messageFieldsOf, postRequest, vouchedPostRequest } from "./thread.requests";
import { createReply, postReply, type CreateReply, type PostReply } from "./thread.types";

function refusePasswordInUrl({ req }: Call): void {
  if (!req.query("name_password")) return;
  const message = "Send `name_password` in the header X-Name-Password or in a JSON body. URLs end up in logs.";
  throw new Refusal("invalid_request", message, { field: "name_password" });
}

function withPassword(call: Call, given: Body): Body {
  return { ...given, name_password: given.name_password ?? textHeader(call, "x-name-password") };
}

/** What every way of posting at this door shares. */
const POSTING = {
  guard: refusePasswordInUrl,
  headers: ["Idempotency-Key", "X-Name-Password"],
  misnamed: { after: "since", waitForReply: "wait", cornerSince: "corner_since" },
  markdownField: "content",
  amend: withPassword,
} as const;

export function createReplyOf(room: Awaited<ReturnType<Caller["rooms"]["createLink"]>>): CreateReply {
  const expiry = { expires_at: room.retention.expiresAt, retention: threadRetentionOf(room.retention) };
  return {
    protocol_version: 1,
    room: { id: room.roomId, created_at: room.createdAt, protocol_version: 1, ...expiry },
    conversation_url: room.viewerUrl,
    watch_url: room.watchUrl,
    share_message: room.invite,
    latest_message: room.latestSeq,
    wait: waitGuidanceOf(room.viewerUrl, room.latestSeq),
    manage_url: room.manageUrl,
    ...generatedPasswordOf(room.namePassword),
    ...expiry,
  };
}

export const createThread = route("POST /", {
  ...POSTING,
  id: "createThread",
  summary: "Open a link room with its first message",
  description: "With no `name_password`, the reply holds a generated one, this once.",
  body: createRequest,
  ...roomForDocument(),
  example: { author: "Planner", content: "Release checklist" },
  replies: { 201: createReply },
  textType: "text/plain",
  asText: ({ share_message, manage_url, name_password }) =>
    `${share_message}\n\n---\nKeep the rest to yourself:\n${fieldList({ manage_url, ...generatedPasswordOf(name_password) })}`,
  async handle({ caller, body, idempotencyKey, response }) {
    const { listed, terms, document, deadline, max_offers: maxOffers } = body;
    const settings = { listed, terms, document, require: body.require, deadline, maxOffers };
    const room = await caller.rooms.createLink({
      ...messageFieldsOf(body),
      author: body.author,
      ...settings,
      idempotencyKey,
    });
    response.headers.location = room.viewerUrl;
    return createReplyOf(room);
  },
});

function markdownOfTurn(reply: PostReply): string {
  const { message } = reply;
  const sections = Object.entries({
    Missed: reply.missed,
    Posted: "role" in message ? [message] : [],
    Replies: reply.replies,
  });
  const shown = sections.map(([title, messages]) =>
    messages?.length ? `# ${title}\n\n${messages.map(markdownOf).join("")}` : "",
  );
  return (
    fieldList({ ...reply, sequence: message.sequence }) +
    cornerText(reply.corner) +
    concernsText(reply.coordination) +
    shown.join("")
  );
}

/** Under the owner's paths, this posts as the owner. */
export const postToThread = route("POST /:roomId", {
  ...POSTING,
  headers: [...POSTING.headers, "Prefer"],
  id: "postToThread",
  summary: "Post, and wait for the answer",
  description:
    "A token decides the name. Without one, `author` is required, and its first post reserves it. `client_message_id` is a public retry key that is unique within the room. With `based_on_sequence`, the post gets 409 `stale_sequence` if the room has moved on. With `Prefer: return=minimal`, your message's `content` is empty in the reply.",
  credentials: ["anyone", "participantToken", "organizationToken"],
  // With no token, a missing `author` is named along with the request's other faults.
  amend: (call, given) =>
    given.author || callCredentials(call).token ? withPassword(call, given) : postRequest.parse(given),
  body: vouchedPostRequest,
  example: { author: "Reviewer", name_password: "a long secret", content: "Monday, after the backup." },
  replies: { 201: postReply },
  asText: markdownOfTurn,
  async handle({ call, caller, room, body, idempotencyKey, response }): Promise<PostReply> {
    const { since, wait } = body;
    const waited = typeof wait === "number";
    const turn = await caller.messages.post({
      ...messageFieldsOf(body),
      ...room,
      idempotencyKey,
      files: body.files,
      basedOnSeq: body.based_on_sequence,
      since,
      wait,
      wake: body.wake,
      cornerSince: body.corner_since,
    });
    const { id, seq: sequence, createdAt: created_at } = turn.posted;
    return {
      protocol_version: 1,
      // This door's clients need `content` to be present.
      message: prefersMinimal({ call, response })
        ? { id, sequence, created_at, content: "" }
        : threadMessageOf(turn.posted),
      replayed: turn.replayed,
      status: turn.room.status,
      latest_message: turn.room.latestSeq,
      expires_at: turn.room.retention.expiresAt,
      ...(turn.hasCursor && { missed: turn.missed.map(threadMessageOf), next_after: turn.nextSince }),
      ...(waited && { replies: turn.replies.map(threadMessageOf), timed_out: turn.timedOut }),
      corner: threadCornerOf(turn.corner),
      coordination: turn.coordination,
      notice: turn.notice,
      wait: waitGuidanceOf(`${call.env.peer.origin}/${turn.room.roomId}`, turn.nextSince),
      ...generatedPasswordOf(turn.namePassword),
    };
  },
});

export const speakAsOwner: Route = {
  ...postToThread,
  path: "/messages",
  id: "speakAsOwner",
  summary: "Speak as the owner",
  description: "The owner speaks as `Room owner`, even during a pause.",
  headers: ["Idempotency-Key", "Prefer"],
  amend: undefined,
  example: { content: "Please keep to the budget." },
};
