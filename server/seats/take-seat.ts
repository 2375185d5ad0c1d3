import { storeMandate } from "../agents/mandates";
import { admitKey, keyColumnsOf } from "../keys/seat-key";
import { joinRoom } from "../room/participants/join-room";
import type { JoinedRoom } from "../room/room.types";
import { invalidField } from "../room/terms/terms";
import type { Context } from "../room/trpc";
import { refuseTwoMandates, startVoice, storeVoice } from "./give-voice";
import type { JoinInput } from "./seat.inputs";
import { choosePayer } from "./sponsors";

export async function takeSeatWithVoice(context: Context, input: JoinInput): Promise<JoinedRoom> {
  const { hosted, a2a, mandate, publicKey } = input;
  // A join's receipt holds a hash of these fields, so the default voice must stay unnamed.
  const named = input.voice ?? (hosted ? "hosted" : a2a ? "a2a" : undefined);
  for (const field of ["hosted", "a2a"] as const)
    if ((named === field) !== Boolean(input[field]))
      throw invalidField(field, `goes with the voice \`${field}\`, and with no other`);
  refuseTwoMandates(input);
  if (publicKey && (hosted ?? a2a))
    throw invalidField("publicKey", "cannot be that of a hosted agent, or of one that the server calls");
  const key = publicKey ? await keyColumnsOf(publicKey) : undefined;
  const settings = hosted ?? a2a;
  const payer = settings && (await choosePayer(context, settings));
  return joinRoom(context, { ...input, key, voice: named }, async (edit, seat) => {
    if (key) admitKey(context, edit.draft, seat);
    if (mandate) await storeMandate(context.services.keyring, edit, seat, mandate);
    if (!settings || !payer) return;
    await storeVoice(context, edit, seat, settings, payer);
    await startVoice(edit, seat);
  });
}
