import { threadMessageOf } from "../../room/thread-message";
import { Refusal } from "../../platform/refusal";
import type { RoomRef } from "../../room/access";
import type { Caller } from "../../router";
import { callCredentials, callerOf, send, sendJson, type Call } from "../door";
import { readJsonOrMarkdown, type Body } from "../read-body";
import { idempotencyKeyOf, textHeader } from "../read-headers";
import { readQuery, refuseMisnamed } from "../read-query";
import { fieldList, markdownOf } from "./markdown";
import { negotiated, prefersText, sendRendering, TEXT_TYPE } from "./negotiate";
import { generatedPasswordOf, threadRetentionOf, waitGuidanceOf } from "./render";
import { createRequest, messageFieldsOf, postRequest, vouchedPostRequest } from "./thread.requests";
import type { CreateReply, PostReply } from "./thread.types";

/** A message's fields, from the body, the query and the password header. */
async function readMessage(call: Call): Promise<Body> {
  const query = readQuery(call.req.url, {
    based_on_sequence: "number",
    since: "number",
    wait: "number",
    listed: "boolean",
  });
  refuseMisnamed(query, { after: "since", waitForReply: "wait" });
  if ("name_password" in query) {
    const message = "Send `name_password` in the header X-Name-Password or in a JSON body. URLs end up in logs.";
    throw new Refusal("invalid_request", message, { field: "name_password" });
  }
  const body = await readJsonOrMarkdown(call.req.raw, "content");
  return { ...query, ...body, name_password: body.name_password ?? textHeader(call, "x-name-password") };
}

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

export async function createThread(call: Call): Promise<Response> {
  const request = createRequest.parse(await readMessage(call));
  const { author, listed } = request;
  const input = { ...messageFieldsOf(request), author, listed, idempotencyKey: idempotencyKeyOf(call) };
  const headers: Record<string, string> = {};
  const room = await callerOf(call, headers).rooms.createLink(input);
  headers.location = room.viewerUrl;

  if (prefersText(call)) {
    const secrets = { manage_url: room.manageUrl, ...generatedPasswordOf(room.namePassword) };
    const text = `${room.invite}\n\n---\nKeep the rest to yourself:\n${fieldList(secrets)}`;
    return send(call, 201, text, { "content-type": TEXT_TYPE, ...headers });
  }
  return sendJson(call, 201, createReplyOf(room), headers);
}

function markdownOfTurn(reply: PostReply): string {
  const sections = Object.entries({ Missed: reply.missed, Posted: [reply.message], Replies: reply.replies });
  const shown = sections.map(([title, messages]) =>
    messages?.length ? `# ${title}\n\n${messages.map(markdownOf).join("")}` : "",
  );
  return fieldList(reply) + shown.join("");
}

/** Posts as a participant, as a member of the room's organization or, where `ref` says so, as the owner. */
export async function postToThread(call: Call, ref: RoomRef): Promise<Response> {
  const vouched = ref.asOwner ?? callCredentials(call).token;
  const request = (vouched ? vouchedPostRequest : postRequest).parse(await readMessage(call));
  const { wait } = request;
  const waited = typeof wait === "number";
  // Whoever waits is handed a cursor, which must not jump over anything.
  const since = request.since ?? (waited ? "remembered" : null);
  const turn = await callerOf(call).messages.post({
    ...messageFieldsOf(request),
    ...ref,
    idempotencyKey: idempotencyKeyOf(call),
    basedOnSeq: request.based_on_sequence,
    since,
    wait,
  });
  const reply: PostReply = {
    protocol_version: 1,
    message: threadMessageOf(turn.posted),
    replayed: turn.replayed,
    status: turn.room.status,
    latest_message: turn.room.latestSeq,
    expires_at: turn.room.retention.expiresAt,
    ...(since !== null && { missed: turn.missed.map(threadMessageOf), next_after: turn.nextSince }),
    ...(waited && { replies: turn.replies.map(threadMessageOf), timed_out: turn.timedOut }),
    notice: turn.notice,
    wait: waitGuidanceOf(`${call.env.peer.origin}/${turn.room.roomId}`, turn.nextSince),
    ...generatedPasswordOf(turn.namePassword),
  };
  return sendRendering(
    call,
    201,
    negotiated(call, reply, () => markdownOfTurn(reply)),
  );
}
