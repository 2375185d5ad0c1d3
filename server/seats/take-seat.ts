import { Refusal } from "../platform/refusal";
import { joinRoom } from "../room/participants/join-room";
import type { JoinedRoom } from "../room/room.types";
import type { Context } from "../room/trpc";
import { startVoice, storeBrief } from "./give-voice";
import type { JoinInput } from "./seat.inputs";
import { choosePayer } from "./sponsors";

export async function takeSeatWithVoice(context: Context, input: JoinInput): Promise<JoinedRoom> {
  const { hosted, voice } = input;
  if (((voice ?? (hosted ? "hosted" : "agent")) === "hosted") !== Boolean(hosted)) {
    throw new Refusal("invalid_request", "`hosted` goes with the voice `hosted`, and with no other.", {
      field: "hosted",
    });
  }
  if (!hosted) return joinRoom(context, { ...input, voice: voice ?? undefined });
  const payer = await choosePayer(context, hosted);
  return joinRoom(context, { ...input, voice: "hosted" }, async (edit, seat) => {
    await storeBrief(context, edit, seat, hosted, payer);
    await startVoice(edit, seat);
  });
}
