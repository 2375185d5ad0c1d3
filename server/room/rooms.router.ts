import { managesRoom } from "../accounts/organizations/permissions";
import { refuseGuest } from "../accounts/private-server";
import { visitorOf } from "./access/access";
import { openRoom } from "./access/open-room";
import { linksTo } from "./links";
import { listRooms } from "./list-rooms";
import { leaveRoom } from "./participants/leave-room";
import { memberNameIn } from "./participants/member-names";
import { readRoster, rosterQuery } from "./participants/roster";
import { voteToClose } from "./participants/vote-to-close";
import { factsOf, roomViewOf } from "./room-view";
import { listRoomsInput, roomRef, voteInput } from "./room.inputs";
import type { Standing } from "./room.types";
import { procedure, router } from "./trpc";

export const roomsRouter = router({
  list: procedure.input(listRoomsInput.prefault({})).query(({ ctx, input }) => {
    refuseGuest(ctx, "the lobby");
    return listRooms(ctx.services, input);
  }),

  get: procedure.input(roomRef).query(async ({ ctx, input }) => {
    return roomViewOf(ctx.services.presence, await openRoom(ctx.services, visitorOf(ctx, input), "read"));
  }),

  roster: procedure.input(roomRef.extend(rosterQuery.shape)).query(async ({ ctx, input }) => {
    return readRoster(ctx.services.presence, await openRoom(ctx.services, visitorOf(ctx, input), "read"), input);
  }),

  /** The room and its cursors at one moment, for an export. */
  snapshot: procedure.input(roomRef).query(async ({ ctx, input }) => {
    const access = await openRoom(ctx.services, visitorOf(ctx, input), "read");
    const { watchId, firstWatchId } = access.room;
    const { participants } = readRoster(ctx.services.presence, access, { after: 0, limit: Infinity });
    const view = { ...roomViewOf(ctx.services.presence, access), participants };
    return { facts: factsOf(access), view, watchId, firstWatchId };
  }),

  links: procedure.input(roomRef).query(async ({ ctx, input }) => {
    return linksTo(ctx.origin, await openRoom(ctx.services, visitorOf(ctx, input), "read"));
  }),

  standing: procedure.input(roomRef).query(async ({ ctx, input }): Promise<Standing> => {
    const { room, watching, ...access } = await openRoom(ctx.services, visitorOf(ctx, input), "read");
    const member = watching ? null : access.member;
    return {
      speaksAs: member && memberNameIn(room, member),
      mayManage: managesRoom(member, room),
    };
  }),

  leave: procedure.input(roomRef).mutation(({ ctx, input }) => leaveRoom(ctx, input)),

  vote: procedure.input(voteInput).mutation(({ ctx, input }) => voteToClose(ctx, input)),
});
