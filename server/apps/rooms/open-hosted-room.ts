import { sealBrief } from "../../agents/voice-context";
import { TURN_JOB } from "../../agents/voices";
import type { Transaction } from "../../platform/database/database";
import { quoted } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import { insertRoom } from "../../room/change-room";
import { emptyRoom } from "../../room/create-room";
import { LIMITS } from "../../room/limits";
import { once } from "../../room/retries";
import { RoomDraft } from "../../room/room-draft";
import type { AsApp } from "../app-access";
import { modelNotConfigured, modelOf } from "../app-model";
import type { OpenRoomRequest, Retriable } from "../hosted-requests.types";
import type { OpenedRoom } from "../hosted.types";
import { APP_LIMITS } from "../limits";
import { appReceiptKey } from "./change-hosted-room";
import { labelsOf } from "./hosted-room";

/** The room belongs to its app alone. With no organization, guest or listing, no list or search can find it. */
const SETTINGS = {
  admission: "app",
  name: "Hosted talks",
  passwordHash: null,
  maxParticipants: 2,
  maxMessages: LIMITS.linkMessages,
  listed: false,
  expires: false,
} as const;

async function store(tx: Transaction, { app, services, origin }: AsApp, request: OpenRoomRequest): Promise<OpenedRoom> {
  const draft = new RoomDraft(emptyRoom(services.config.roomTtlSeconds, { ...SETTINGS, topic: request.goal }));
  const [appId, roomId, maxTurns] = [app.id, draft.room.id, request.max_turns ?? APP_LIMITS.defaultTurns];
  const templates = await tx.agentTemplate.findMany({
    where: { appId, key: { in: request.sides.map(({ agent }) => agent) } },
  });
  const seats = request.sides.map(({ ref, name, agent, brief, secrets }, position) => {
    const template = templates.find((each) => each.key === agent);
    const field = `sides.${position}.agent`;
    if (!template) throw new Refusal("unknown_agent", `\`${field}\` names no template: ${quoted(agent)}.`, { field });
    const { id } = draft.addParticipant({ name, voice: "hosted", isSide: true, personApproves: true });
    const sealedBrief = sealBrief(services.keyring, {
      instructions: template.instructions,
      brief,
      secrets: secrets?.map(String) ?? [],
    });
    return {
      side: { id, roomId, position, ref, name, agentKey: agent },
      voice: {
        seatId: id,
        roomId,
        appId,
        origin,
        sealedBrief,
        maxTurns,
        turnLimit: maxTurns,
        dueAt: position === 0 ? draft.now : null,
      },
    };
  });
  const metadata = request.metadata ?? {};
  await insertRoom(tx, draft);
  await tx.hostedRoom.createMany({
    data: { roomId, appId, metadata, labels: labelsOf(metadata), status: "talking", createdAt: draft.now },
  });
  await tx.side.createMany({ data: seats.map(({ side }) => side) });
  await tx.hostedVoice.createMany({ data: seats.map(({ voice }) => voice) });
  return { id: roomId, status: "talking" };
}

/** The first side's agent has the first turn, which is due at once. */
export async function openHostedRoom(context: AsApp, request: OpenRoomRequest & Retriable): Promise<OpenedRoom> {
  const { services, app } = context;
  await services.limits.count("new rooms", context.client);
  if (!modelOf(services, app)) throw modelNotConfigured();
  const key = { scope: "open", about: ({ id }: OpenedRoom) => ({ roomId: id }) };
  const opened = await services.db.prisma.$transaction((tx) =>
    once(appReceiptKey(context, tx, request, key), () => store(tx, context, request)),
  );
  services.hub.ring(TURN_JOB);
  return opened;
}
