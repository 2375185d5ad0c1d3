import { storeMandate } from "../agents/mandates";
import { admitKey, keyColumnsOf } from "../keys/seat-key";
import { Refusal } from "../platform/refusal";
import { joinRoom } from "../room/participants/join-room";
import type { JoinedRoom } from "../room/room.types";
import { invalidField } from "../room/terms/terms";
import type { Context } from "../room/trpc";
import { refuseTwoMandates, startVoice, storeBrief } from "./give-voice";
import type { JoinInput } from "./seat.inputs";
import { choosePayer } from "./sponsors";

export async function takeSeatWithVoice(context: Context, input: JoinInput): Promise<JoinedRoom> {
  const { hosted, voice, mandate, publicKey } = input;
  if (((voice ?? (hosted ? "hosted" : "agent")) === "hosted") !== Boolean(hosted)) {
    throw new Refusal("invalid_request", "`hosted` goes with the voice `hosted`, and with no other.", {
      field: "hosted",
    });
  }
  refuseTwoMandates(input);
  if (publicKey && hosted) throw invalidField("publicKey", "cannot be a hosted agent's, which holds no key of its own");
  const key = publicKey ? await keyColumnsOf(publicKey) : undefined;
  const payer = hosted && (await choosePayer(context, hosted));
  return joinRoom(context, { ...input, key, voice: hosted ? "hosted" : (voice ?? undefined) }, async (edit, seat) => {
    if (key) admitKey(context, edit.draft, seat);
    if (mandate) await storeMandate(context.services.keyring, edit, seat, mandate);
    if (!hosted || !payer) return;
    await storeBrief(context, edit, seat, hosted, payer);
    await startVoice(edit, seat);
  });
}
