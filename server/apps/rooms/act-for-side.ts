import type { Transaction } from "../../platform/database/database";
import type { CornerLine } from "../../platform/database/generated/client";
import { Refusal } from "../../platform/refusal";
import { ALLOW_ONCE, GIVE_UP, giveUp } from "../../agents/play-move";
import type { AsApp } from "../app-access";
import type { DecisionRequest, SideRef } from "../hosted-requests.types";
import type { HostedMessage, HostedRoomView } from "../hosted.types";
import { APP_LIMITS } from "../limits";
import { changeNegotiation } from "./change-negotiation";
import { findSide, hostedRoomViewOf, type HostedRoom, type Side } from "./hosted-room";
import { APPROVE, type Negotiation } from "./negotiation";

function refuseIfEnded({ status }: HostedRoom): void {
  if (status === "closed") throw new Refusal("room_closed", "This room is closed.");
  if (status === "agreed") throw new Refusal("room_agreed", "Both sides have approved the document.");
}

function refuseUnlessCurrent({ documentVersion: currentVersion }: HostedRoom, version: number): void {
  if (currentVersion === 0) throw new Refusal("no_document", "The agents have not written a document yet.");
  if (version === currentVersion) return;
  throw new Refusal("stale_version", `The document is at version ${currentVersion}, not ${version}.`, {
    currentVersion,
  });
}

/** A side tells its agent something, after which that agent is no longer done. */
async function instruct(tx: Transaction, negotiation: Negotiation, side: Side, text: string): Promise<CornerLine> {
  if ((await tx.cornerLine.count({ where: { sideId: side.id, role: "side" } })) >= APP_LIMITS.cornerMessages) {
    throw new Refusal("room_quota", `A side may write ${APP_LIMITS.cornerMessages} messages and answers in a room.`);
  }
  negotiation.update({ doneBy: negotiation.room.doneBy.filter((position) => position !== side.position) });
  return negotiation.writeInCorner(side, "side", text);
}

/** People type an option with a capital or a full stop. */
const isOption = (choice: string, option: string): boolean =>
  choice.trim().replace(/[.!]$/, "").toLowerCase() === option;

export function decideFor(context: AsApp, request: SideRef & DecisionRequest): Promise<HostedRoomView> {
  const { ref, choice, version } = request;
  return changeNegotiation(context, "decide", request, async (negotiation, tx) => {
    const { room } = negotiation;
    const side = findSide(room, ref);
    refuseIfEnded(room);
    if (!room.asking || room.turnOf !== side.position) {
      throw new Refusal("no_pending_decision", "This side is not being asked anything.");
    }
    if (room.asking === "approval" && isOption(choice, APPROVE)) {
      refuseUnlessCurrent(room, version ?? room.documentVersion);
      negotiation.approve(side);
      return hostedRoomViewOf(negotiation.room);
    }
    await instruct(tx, negotiation, side, choice);
    if (room.asking.startsWith("held") && isOption(choice, GIVE_UP)) giveUp(negotiation, side);
    else negotiation.giveTurn(side);
    if (room.asking === "held_secret" && isOption(choice, ALLOW_ONCE)) negotiation.update({ mayDisclose: true });
    return hostedRoomViewOf(negotiation.room);
  });
}

/** A side may approve whenever there is a document, also while the agents talk or are stuck. */
export function approveFor(context: AsApp, request: SideRef & { version: number }): Promise<HostedRoomView> {
  return changeNegotiation(context, "approve", request, (negotiation) => {
    const { room } = negotiation;
    const side = findSide(room, request.ref);
    if (room.status === "closed") refuseIfEnded(room);
    refuseUnlessCurrent(room, request.version);
    negotiation.approve(side);
    return hostedRoomViewOf(negotiation.room);
  });
}

export function writeFor(context: AsApp, request: SideRef & { text: string }): Promise<HostedMessage> {
  return changeNegotiation(context, "write", request, async (negotiation, tx): Promise<HostedMessage> => {
    const side = findSide(negotiation.room, request.ref);
    refuseIfEnded(negotiation.room);
    const { id, role, text, createdAt } = await instruct(tx, negotiation, side, request.text);
    if (negotiation.room.status === "stuck") negotiation.resume(side);
    return { id, channel: "corner", from: side.ref, role, text, created_at: createdAt.toISOString() };
  });
}
