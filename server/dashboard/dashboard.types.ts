import { z } from "zod";
import { text, wholeNumber } from "../platform/validation";
import type { RoomView } from "../room/room.types";

export const roomFilter = z.enum(["all", "open", "closed", "expiring"]);
export type RoomFilter = z.infer<typeof roomFilter>;

export const organizationRoomsInput = z.object({
  organizationId: z.guid().toLowerCase(),
  query: text(200).default(""),
  status: roomFilter.default("all"),
  limit: wholeNumber(1, 100).default(20),
  /** The last page's `nextCursor`. */
  cursor: z.object({ activeAt: z.iso.datetime(), roomId: z.guid() }).nullish(),
});
export type OrganizationRoomsInput = z.infer<typeof organizationRoomsInput>;

export interface FoundRoom {
  room: RoomView;
  expiresSoon: boolean;
  mayManage: boolean;
  /** The newest message that the query found. Null without a query, or when only the name or topic matched. */
  match: { messageId: string; displayName: string; excerpt: string; corrected?: true } | null;
}

export interface RoomsPage {
  rooms: FoundRoom[];
  nextCursor: OrganizationRoomsInput["cursor"];
  /** The index has not caught up yet, so a search may find more in a moment. */
  indexing: boolean;
}
