/** Chat services, which are sent a short sentence for people to read. */
export const CHAT_FORMATS = ["slack", "discord", "ntfy"] as const;
export type ChatFormat = (typeof CHAT_FORMATS)[number];

/** What a room's endpoint can be sent. */
export const WEBHOOK_FORMATS = ["json", ...CHAT_FORMATS] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

export function isChatFormat(format: string): format is ChatFormat {
  return CHAT_FORMATS.some((each) => each === format);
}
