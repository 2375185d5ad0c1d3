import { z } from "zod";
import { emailAddress } from "../platform/email-address";
import { roomRef } from "../room/room.inputs";
import { CHAT_FORMATS } from "../webhooks/formats";
import { webhookUrl } from "../webhooks/webhook.inputs";
import { CONFIRMATION } from "./limits";

export const chatRequest = z.object({ format: z.enum(CHAT_FORMATS), url: z.string().trim().pipe(webhookUrl) });
export const chatInput = roomRef.extend(chatRequest.shape);
export type ChatInput = z.infer<typeof chatInput>;

/** Browsers leave the padding out, and some libraries put it in. */
const base64url = (characters: number): z.ZodString =>
  z.string().regex(new RegExp(`^[\\w-]{${characters}}={0,2}$`), `must be ${characters} characters of base64url`);

/** A browser's `PushSubscription`, as JSON. */
export const pushSubscription = z.object({
  endpoint: webhookUrl,
  keys: z.object({ p256dh: base64url(87), auth: base64url(22) }),
});
export type Subscription = z.infer<typeof pushSubscription>;

export const renewalInput = z.object({ old: pushSubscription, current: pushSubscription });
export type RenewalInput = z.infer<typeof renewalInput>;

export const pushInput = roomRef.extend(pushSubscription.shape);
export type PushInput = z.infer<typeof pushInput>;

export const emailRequest = z.object({ address: emailAddress });
export const emailInput = roomRef.extend(emailRequest.shape);
export type EmailInput = z.infer<typeof emailInput>;

export const channelRef = roomRef.extend({ channelId: z.uuid() });
export type ChannelRef = z.infer<typeof channelRef>;

export const codeRequest = z.object({
  code: z
    .string()
    .transform((typed) => typed.normalize("NFKC").replace(/[\s-]/g, ""))
    .pipe(z.string().regex(new RegExp(`^\\d{${CONFIRMATION.digits}}$`), `must have ${CONFIRMATION.digits} digits`)),
});
export const codeInput = channelRef.extend(codeRequest.shape);
export type CodeInput = z.infer<typeof codeInput>;

export const unsubscribeInput = z.object({ token: z.string() });
