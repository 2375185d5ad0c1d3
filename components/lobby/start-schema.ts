import { REMOTE_SCHEMA } from "@/components/seat/remote-schema";
import { roomSettings } from "@/server/room/room.inputs";
import { joinRequest } from "@/server/seats/seat.inputs";

export const startSchema = joinRequest.extend(REMOTE_SCHEMA).extend(
  roomSettings.pick({
    name: true,
    terms: true,
    document: true,
    maxParticipants: true,
    deadline: true,
    maxOffers: true,
  }).shape,
);
