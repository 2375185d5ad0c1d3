import type { ChatFormat } from "../webhooks/formats";

/** One way to notify a seat's person. */
export interface Channel {
  id: string;
  format: ChatFormat | "push" | "email";
  /** A mail address, a browser's push endpoint, or only the host of a chat service. */
  address: string;
  status: "awaits_code" | "active" | "stopped";
  /** Why the last attempt failed, if it did. */
  problem: string | null;
  isSending: boolean;
  lastSentAt: string | null;
}

export interface Channels {
  channels: Channel[];
  canMail: boolean;
}
