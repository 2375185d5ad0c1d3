import { requireMail } from "../../platform/mail";
import { visitorOf } from "../../room/access/access";
import { changeRoom } from "../../room/changes/change-room";
import type { Context } from "../../room/trpc";
import { addChannel, changeChannels, lockChannel, listChannels } from "../channels";
import { NOTICES } from "../kinds";
import type { CodeInput, EmailInput } from "../notice.inputs";
import type { Channels } from "../notice.types";
import { queueNotice } from "../queue-notice";
import { countMailToStranger, tryCode } from "./codes";

export function addEmail(context: Context, { address, ...ref }: EmailInput): Promise<Channels> {
  return changeChannels(context, ref, async (change) => {
    const { tx, access } = change;
    const { id: seatId, email } = access.participant;
    requireMail(context.services.config, context.origin);
    // The address that the person signs with is confirmed already.
    const awaitsCode = address !== email;
    const id = await addChannel(context, change, "email", { url: address, awaitsCode });
    if (!awaitsCode) return;
    await countMailToStranger(context, tx, { id, address, seatId });
    await queueNotice(change, id, NOTICES.code);
  });
}

export async function confirmEmail(context: Context, { channelId, code, ...ref }: CodeInput): Promise<Channels> {
  const { services } = context;
  const refusal = await changeRoom(services, visitorOf(context, ref), "changeLink", async (change) => {
    const { tx } = change;
    const { id, awaitsCode } = await lockChannel(change, channelId);
    if (!awaitsCode) return null;
    const wrong = await tryCode(services.keyring, tx, id, code);
    if (!wrong) await tx.webhookEndpoint.updateMany({ where: { id }, data: { awaitsCode: false } });
    return wrong;
  });
  if (refusal) throw refusal;
  return listChannels(context, ref);
}
