import type { Prisma } from "../platform/database/generated/client";
import type { Line } from "../room/log/line";

/** A message, or anything else with its `data`. */
export interface WebhookEvent {
  type: string;
  roomId: string | null;
  /** Every endpoint gets the same id for the same event. An event for only one endpoint may leave it out. */
  id?: string;
  line?: Line;
  data?: Prisma.InputJsonObject;
}
