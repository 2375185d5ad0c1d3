import type { CornerLineView } from "../../agents/corner.types";
import { readCommand } from "../../invites/invites";
import { rulesOf } from "../../room/admission";
import type { Retention, RoomFacts } from "../../room/room.types";
import type { GeneratedPassword, RoomEnvelope, ThreadCorner, ThreadRetention, WaitGuidance } from "./thread.types";

export function threadRetentionOf({ enabled, expiresAt, windowMs }: Retention): ThreadRetention {
  return {
    expiry_enabled: enabled,
    expires_at: expiresAt,
    inactivity_window_ms: windowMs,
    mode: "temporary",
    policy: "sliding_inactivity",
  };
}

export function envelopeOf(origin: string, room: RoomFacts): RoomEnvelope {
  return {
    protocol_version: 1,
    conversation_url: `${origin}/${room.roomId}`,
    status: room.status,
    latest_message: room.latestSeq,
    expires_at: room.retention.expiresAt,
    retention: threadRetentionOf(room.retention),
    coordination_cursor: room.eventCursor,
    published_revision: room.publishedRevision,
  };
}

export function waitGuidanceOf(url: string, after: number): WaitGuidance {
  return { after, command: readCommand(url, after), requires_user_consent: true };
}

export function threadCornerOf(corner: CornerLineView[] | undefined): ThreadCorner {
  return corner?.map(({ seq, from, content, createdAt }) => ({ seq, from, content, created_at: createdAt }));
}

export function generatedPasswordOf(password: string | undefined): GeneratedPassword {
  if (!password) return {};
  const notice = "Save this password: it is shown once, and every later post under this name needs it.";
  return { name_password: password, name_password_notice: notice };
}

export function accessWarningOf(room: RoomFacts): string {
  if (room.watchOnly) return "Anyone with this link can read the room. Names are self-declared.";
  const how = rulesOf(room).hasSeats ? "ask for a free seat" : "post to it";
  return `Anyone with this link can read the room and ${how}. Names are self-declared.`;
}
