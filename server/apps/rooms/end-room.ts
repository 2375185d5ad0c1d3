import { eraseRoom } from "../../retention/erase-room";
import type { AsApp } from "../app-access";
import type { HostedRoomView } from "../hosted.types";
import { changeNegotiation } from "./change-negotiation";
import { findHostedRoom, hostedRoomViewOf } from "./hosted-room";

/** Stops the talks for good, a call in flight included. All that was written stays readable. */
export function closeHostedRoom(context: AsApp, id: string): Promise<HostedRoomView> {
  return changeNegotiation(context, "close", { id }, (negotiation) => {
    if (negotiation.room.status !== "closed") negotiation.end("closed", "The room is closed.");
    return hostedRoomViewOf(negotiation.room);
  });
}

export async function deleteHostedRoom({ services, app }: AsApp, id: string): Promise<{ deleted: true }> {
  const { roomId } = await findHostedRoom(services.db.prisma, app, id);
  await eraseRoom(services, roomId, "deleted", () => true);
  return { deleted: true };
}
