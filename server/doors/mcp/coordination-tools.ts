import { randomUUID } from "node:crypto";
import { z } from "zod";
import { KINDS } from "../../coordination/body.types";
import { proposalRequest, publishRequest, withdrawRequest } from "../../coordination/input.types";
import type { ProposalWritten, PublishWritten } from "../../coordination/reply.types";
import { jsonBytes } from "../../platform/page-budget";
import { OWNER_NAME } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import { wholeNumber } from "../../platform/validation";
import type { RoomRef } from "../../room/access/access";
import { cursor } from "../../room/log/message.inputs";
import type { Caller } from "../../router";
import { defineTool } from "./define-tool";
import { RESULT_BYTES, textWithin } from "./result-size";
import { asParticipant, callerWith, ownerRefOf, roomIdOf } from "./room-args";

/** Each list, with the procedure that reads one of its items. */
const DETAILS = {
  proposals: "proposal",
  requests: "request",
  decisions: "decision",
  corrections: "correction",
  disputes: "dispute",
} as const;
const VIEWS = [
  "overview",
  "panel",
  "proposals",
  "requests",
  "decisions",
  "corrections",
  "disputes",
  "supersessions",
  "events",
] as const;
type View = (typeof VIEWS)[number];

function readView(
  { coordination }: Caller,
  view: View,
  id: string | undefined,
  page: { roomId: string; limit: number },
): Promise<object> {
  if (!id) return coordination[view](page);
  if (view in DETAILS) return coordination[DETAILS[view as keyof typeof DETAILS]]({ ...page, id });
  throw new Refusal("invalid_request", `\`id\` needs one of the views ${Object.keys(DETAILS).join(", ")}.`, {
    field: "id",
  });
}

export const readCoordination = defineTool({
  name: "read_coordination",
  description: "Read the room's record of requests and decisions. Only what the owner has published is binding.",
  effect: "reads",
  args: {
    ...asParticipant,
    view: z.enum(VIEWS).default("overview"),
    id: z.string().optional().describe("One item of that view"),
    after: cursor.optional().describe("This view's last next_after"),
    offset: cursor.default(0).describe("A cut result's next_offset"),
  },
  async run(call, { room_url: url, participant_token: token, view, id, after, offset }) {
    const [caller, page] = [callerWith(call, token), { roomId: roomIdOf(call, url), after }];
    // The record's replies name a time even for a room that does not expire, as the thread door's contract asks.
    const { expiresAt } = await caller.rooms.get({ roomId: page.roomId });
    let reply = {};
    for (const limit of [20, 5, 1]) {
      reply = { ...(await readView(caller, view, id, { ...page, limit })), expires_at: expiresAt };
      if (jsonBytes(reply) <= RESULT_BYTES) return reply;
    }
    const { text, nextOffset } = textWithin(RESULT_BYTES, JSON.stringify(reply), offset);
    const notice = nextOffset && "This is part of the result's JSON. Repeat the call with next_offset as offset.";
    return { truncated: true, json_part: text, next_offset: nextOffset, notice };
  },
});

/** Describes a schema in far fewer tokens than its JSON, such as `{title, tags[], note?}`. */
function shortSchemaOf({ properties, required = [], items, oneOf, ...schema }: z.core.JSONSchema.BaseSchema): string {
  if (oneOf) return `=${oneOf.map(shortSchemaOf).join("|")}`;
  if (items) return `[${shortSchemaOf(items as z.core.JSONSchema.BaseSchema)}]`;
  const values = schema.enum ?? (schema.const ? [schema.const] : undefined);
  if (!properties) return values ? `=${values.join("|")}` : "";
  const fields = Object.entries(properties as Record<string, z.core.JSONSchema.BaseSchema>);
  return `{${fields.map(([name, field]) => `${name}${required.includes(name) ? "" : "?"}${shortSchemaOf(field)}`).join(", ")}}`;
}

/** Requests are left out, because `assign_task` and `report_task` are the easier way to them. */
const BODIES = proposalRequest.options
  .filter(({ shape }) => !shape.kind.value.startsWith("request."))
  .map(({ shape }) => `${shape.kind.value} ${shortSchemaOf(z.toJSONSchema(shape.body, { io: "input" }))}`);

const [WITHDRAW, PUBLISH] = ["withdraw", "publish"];

type Fields = { kind: string; body: object; base_revision: number; actor_label?: string; client_retry_id?: string };

function write(
  { coordination }: Caller,
  roomId: string,
  id: string | undefined,
  fields: Fields,
): Promise<ProposalWritten> {
  const { kind, body, actor_label, client_retry_id = randomUUID() } = fields;
  if (kind !== WITHDRAW) {
    const request = proposalRequest.parse({ ...fields, client_retry_id });
    return id ? coordination.revise({ roomId, id, request }) : coordination.propose({ roomId, request });
  }
  if (!id) throw new Refusal("invalid_request", "`proposal_id` is required to withdraw.", { field: "proposal_id" });
  return coordination.withdraw({
    roomId,
    id,
    request: withdrawRequest.parse({ ...body, actor_label, client_retry_id }),
  });
}

function publish(
  { coordination }: Caller,
  ref: RoomRef,
  id: string | undefined,
  fields: Fields,
): Promise<PublishWritten> {
  const { body, actor_label = OWNER_NAME, client_retry_id = randomUUID(), base_revision } = fields;
  const request = { revision: 1, ...body, proposal_id: id, owner_label: actor_label, client_retry_id, base_revision };
  return coordination.publish({ ...ref, request: publishRequest.parse(request) });
}

export const proposeCoordination = defineTool({
  name: "propose_coordination",
  description:
    "Propose an entry for the room's record, which the owner may publish. For requests, use assign_task and report_task. Needs participant_token or, in a link room, actor_label.",
  effect: "adds",
  args: {
    ...asParticipant,
    kind: z.enum([...KINDS, WITHDRAW, PUBLISH]),
    body: z
      .looseObject({})
      .describe(`By kind: ${BODIES.join("; ")}; ${WITHDRAW} {reason?}; ${PUBLISH} {revision, allow_stale?}`),
    base_revision: wholeNumber(0).describe("published_revision from read_coordination"),
    source_message_ids: z
      .array(z.preprocess((id) => (typeof id === "number" ? String(id) : id), z.string()))
      .default([])
      .describe("Ids or sequences of the messages behind it"),
    actor_label: z.string().optional(),
    proposal_id: z.string().optional().describe("To revise, withdraw or publish it"),
    manage_url: z.string().optional().describe("To publish"),
    client_retry_id: z.string().optional().describe("A new UUID; repeat it to retry"),
  },
  async run(call, { room_url: url, participant_token: token, proposal_id: id, manage_url, ...fields }) {
    const caller = callerWith(call, token);
    const { proposal, replayed, published_revision } = await (fields.kind === PUBLISH
      ? publish(caller, manage_url ? ownerRefOf(call, manage_url) : { roomId: roomIdOf(call, url) }, id, fields)
      : write(caller, roomIdOf(call, url), id, fields));
    const { proposal_id, revision, status, request_id, detail_url } = proposal;
    return { proposal_id, revision, status, request_id, detail_url, replayed, published_revision };
  },
});
