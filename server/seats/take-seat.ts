import { storeMandate } from "../agents/mandates";
import { Refusal } from "../platform/refusal";
import { joinRoom } from "../room/participants/join-room";
import type { JoinedRoom } from "../room/room.types";
import type { Context } from "../room/trpc";
import { refuseTwoMandates, startVoice, storeBrief } from "./give-voice";
import type { JoinInput } from "./seat.inputs";
import { choosePayer } from "./sponsors";

export async function takeSeatWithVoice(context: Context, input: JoinInput): Promise<JoinedRoom> {
  const { hosted, voice, mandate } = input;
  if (((voice ?? (hosted ? "hosted" : "agent")) === "hosted") !== Boolean(hosted)) {
    throw new Refusal("invalid_request", "`hosted` goes with the voice `hosted`, and with no other.", {
      field: "hosted",
    });
  }
  refuseTwoMandates(input);
  const payer = hosted && (await choosePayer(context, hosted));
  return joinRoom(context, { ...input, voice: hosted ? "hosted" : (voice ?? undefined) }, async (edit, seat) => {
    if (mandate) await storeMandate(context.services.keyring, edit, seat, mandate);
    if (!hosted || !payer) return;
    await storeBrief(context, edit, seat, hosted, payer);
    await startVoice(edit, seat);
  });
}
