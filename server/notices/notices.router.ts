import { roomRef } from "../room/room.inputs";
import { procedure, router } from "../room/trpc";
import { addChat, listChannels, removeChannel, testChannel } from "./channels";
import { addEmail, confirmEmail } from "./mail/confirm-address";
import { unsubscribe } from "./mail/unsubscribe";
import {
  channelRef,
  chatInput,
  codeInput,
  emailInput,
  pushInput,
  pushSubscription,
  renewalInput,
  unsubscribeInput,
} from "./notice.inputs";
import { pushKeys } from "./push";
import { addPush, hasLapsed, renewPush } from "./push-subscriptions";

/** Manages how a seat's person is notified. Calls that name a room need the key of the seat's page as their token. */
export const noticesRouter = router({
  list: procedure.input(roomRef).query(({ ctx, input }) => listChannels(ctx, input)),

  addChat: procedure.input(chatInput).mutation(({ ctx, input }) => addChat(ctx, input)),

  pushKey: procedure.mutation(async ({ ctx }) => (await pushKeys(ctx.services)).publicKey),

  addPush: procedure.input(pushInput).mutation(({ ctx, input }) => addPush(ctx, input)),

  // This is a mutation so that the subscription's secret stays out of URLs.
  hasPushLapsed: procedure.input(pushSubscription).mutation(({ ctx, input }) => hasLapsed(ctx.services, input)),

  renewPush: procedure.input(renewalInput).mutation(({ ctx, input }) => renewPush(ctx.services, input)),

  addEmail: procedure.input(emailInput).mutation(({ ctx, input }) => addEmail(ctx, input)),

  confirmEmail: procedure.input(codeInput).mutation(({ ctx, input }) => confirmEmail(ctx, input)),

  test: procedure.input(channelRef).mutation(({ ctx, input }) => testChannel(ctx, input)),

  remove: procedure.input(channelRef).mutation(({ ctx, input }) => removeChannel(ctx, input)),

  unsubscribe: procedure.input(unsubscribeInput).mutation(({ ctx, input }) => unsubscribe(ctx.services, input.token)),
});
