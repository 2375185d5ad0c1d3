import type { HostedMessage } from "@/server/apps/hosted.types";
import type { MessageView } from "@/server/room/message.types";

export interface Speaker {
  ref: string;
  name: string;
  color: string;
}

/** One channel's messages, as the transcript shows lines. */
export function linesIn(
  channel: HostedMessage["channel"],
  speakers: Speaker[],
  messages: HostedMessage[] = [],
): MessageView[] {
  return messages
    .filter((message) => message.channel === channel)
    .map(({ id, from, role, text, created_at }, index) => {
      const speaker = role === "system" ? undefined : speakers.find(({ ref }) => ref === from);
      const line = { id, seq: index + 1, participantId: null, content: text, createdAt: created_at };
      if (!speaker) return { ...line, kind: "system", role: "system", displayName: "", color: "" };
      const displayName = channel === "corner" && role === "agent" ? "Its agent" : speaker.name;
      return { ...line, kind: "message", role: "participant", displayName, color: speaker.color };
    });
}
