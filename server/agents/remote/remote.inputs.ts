import { z } from "zod";
import { webhookHeaders, webhookUrl } from "../../webhooks/webhook.inputs";

const hasLogin = (url: string): boolean => URL.canParse(url) && Boolean(new URL(url).username || new URL(url).password);

/** Where a remote agent is. It is stored encrypted, and no reply holds it. */
export const remoteAgent = z.strictObject({
  url: webhookUrl
    .refine((url) => !hasLogin(url), "must have no user name or password. Send those in a header")
    .describe("The agent's address, or that of its card."),
  headers: webhookHeaders.nullish().describe("Sent with every call to that origin, and to no other."),
});
export type RemoteAgent = z.infer<typeof remoteAgent>;
