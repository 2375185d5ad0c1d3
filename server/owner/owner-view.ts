import { boundsOf } from "../retention/extend-retention";
import type { RetentionBounds } from "../retention/retention.types";
import type { Access } from "../room/access/access";
import { admitsStrangers, reopensOnlyWithPassword } from "../room/access/openness";
import { linksTo } from "../room/links";
import { retentionOf, roomViewOf } from "../room/room-view";
import type { Retention, RoomLinks, RoomView } from "../room/room.types";
import type { Context } from "../room/trpc";

/** All that the owner's page shows of a room. */
export interface OwnerView {
  room: RoomView;
  links: RoomLinks;
  retention: Retention;
  bounds: RetentionBounds;
  getPostEnabled: boolean;
  /** Null while a guest owns the room. */
  organizationId: string | null;
  linksRevoked: boolean;
  /** The lobby shows the watch link if the room's own link would let a stranger write. */
  lobbyGivesWatchLink: boolean;
  reopensOnlyWithPassword: boolean;
  /** Participants whose name has been freed: there is nothing left to free or reissue. */
  freedParticipantIds: string[];
}

export function ownerViewOf({ services, origin }: Context, access: Access): OwnerView {
  const { room } = access;
  const retention = retentionOf(room);
  return {
    room: roomViewOf(services.presence, access),
    links: linksTo(origin, access),
    retention,
    bounds: boundsOf(retention, new Date()),
    getPostEnabled: room.getPostTokenHash !== null,
    organizationId: room.organizationId,
    linksRevoked: room.linksRevokedAt !== null,
    lobbyGivesWatchLink: admitsStrangers(room),
    reopensOnlyWithPassword: reopensOnlyWithPassword(room),
    freedParticipantIds: room.participants.filter(({ nameKey }) => nameKey === null).map(({ id }) => id),
  };
}
