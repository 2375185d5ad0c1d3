import type { Transaction } from "../../platform/database/database";
import { Refusal } from "../../platform/refusal";
import { saveContents } from "../../room/change-room";
import { emptyRoom } from "../../room/create-room";
import type { FirstOwner } from "../../room/first-owner";
import { LIMITS } from "../../room/limits";
import { quoted } from "../../platform/names";
import { RoomDraft } from "../../room/room-draft";
import { sealCopy } from "../../agents/side-context";
import type { AsApp } from "../app-access";
import { modelNotConfigured, modelOf } from "../app-model";
import type { OpenRoomRequest, Retriable } from "../hosted-requests.types";
import type { OpenedRoom } from "../hosted.types";
import { APP_LIMITS } from "../limits";
import { receiptFor, TURNS_TOPIC } from "./change-negotiation";
import { labelsOf } from "./hosted-room";

/** The room belongs to its app alone. With no organization, guest or listing, no list or search can find it. */
const NO_OWNER: FirstOwner = {
  columns: { organizationId: null, manageTokenHash: null, guestHash: null },
  member: null,
  windowDays: undefined,
  manageToken: null,
  guestToken: null,
};

const SETTINGS = {
  admission: "app",
  name: "Hosted talks",
  topic: null,
  passwordHash: null,
  maxParticipants: 2,
  maxMessages: LIMITS.linkMessages,
  listed: false,
  expires: false,
} as const;

async function store(tx: Transaction, context: AsApp, request: OpenRoomRequest): Promise<string> {
  const appId = context.app.id;
  const draft = new RoomDraft(emptyRoom(context, SETTINGS, NO_OWNER));
  const roomId = draft.room.id;
  const key = { in: request.sides.map(({ agent }) => agent) };
  const templates = await tx.agentTemplate.findMany({ where: { appId, key } });
  const sides = request.sides.map(({ ref, name, agent, brief, secrets }, position) => {
    const template = templates.find((each) => each.key === agent);
    const field = `sides.${position}.agent`;
    if (!template) throw new Refusal("unknown_agent", `\`${field}\` names no template: ${quoted(agent)}.`, { field });
    const copy = { instructions: template.instructions, brief, secrets: secrets?.map(String) ?? [] };
    const { id } = draft.addParticipant({ name });
    return { id, roomId, position, ref, name, agentKey: agent, sealedCopy: sealCopy(context.services.keyring, copy) };
  });
  const { participants, tail, ...columns } = draft.room;
  await tx.room.createMany({ data: columns });
  await saveContents(tx, draft);
  const [metadata, maxTurns] = [request.metadata ?? {}, request.max_turns ?? APP_LIMITS.defaultTurns];
  await tx.hostedRoom.createMany({
    data: {
      roomId,
      appId,
      goal: request.goal,
      metadata,
      labels: labelsOf(metadata),
      status: "talking",
      turnOf: 0,
      maxTurns,
      turnLimit: maxTurns,
      dueAt: draft.now,
      createdAt: draft.now,
    },
  });
  await tx.side.createMany({ data: sides });
  return roomId;
}

/** The first side's agent has the first turn, which is due at once. */
export async function openHostedRoom(context: AsApp, request: OpenRoomRequest & Retriable): Promise<OpenedRoom> {
  const { services, app } = context;
  await services.limits.count("new rooms", context.client);
  if (!modelOf(services, app)) throw modelNotConfigured();
  const receipt = receiptFor<OpenedRoom>(context, "open", request);
  const opened = await services.db.prisma.$transaction(async (tx) => {
    const recalled = await receipt?.recall(tx);
    if (recalled) return recalled;
    const reply: OpenedRoom = { id: await store(tx, context, request), status: "talking" };
    await receipt?.keep(tx, { roomId: reply.id }, reply);
    return reply;
  });
  services.hub.ring(TURNS_TOPIC);
  return opened;
}
