import { accessApp, accessAppAgain } from "../apps/app-access";
import { findHostedRoom, hostedRoomViewOf } from "../apps/rooms/hosted-room";
import { recentlyCorrected } from "../coordination/corrected-lines";
import { isRefusal } from "../platform/refusal";
import { visitorOf, serverAsVisitor, type Access, type RoomRef, type Visitor } from "../room/access/access";
import { admit, findRoom, readWithRoom } from "../room/access/open-room";
import { standInTokenFor } from "../room/access/stand-in";
import type { Context } from "../room/trpc";
import { readSeat, readSeatRows, seatStateOf, seatVisitorOf } from "../seats/open-seat";
import type { Panels } from "./screen-news";
import type { Viewpoint } from "./screen.inputs";

/** Who follows the room for one viewpoint, and how that viewpoint's panels are read. */
export interface Source {
  visitor: Visitor;
  /** The `access` that it returns holds the room as it was when the panels were read, so that the two agree. */
  read: (access: Access, cornerSince: number[]) => Promise<Panels & { access: Access }>;
  /** Throws a more exact refusal than the room's, if there is one. */
  explain?: (error: unknown) => Promise<void>;
}

/** A room may have thousands of readers, so this source makes no query. */
function readerSource(context: Context, ref: RoomRef): Source {
  return {
    visitor: visitorOf(context, ref),
    read: (access) => Promise.resolve({ access }),
    async explain(error) {
      // A deleted room's manage link is only called invalid. Asking by the room's id alone says that it was deleted.
      if (isRefusal(error, "invalid_link"))
        await findRoom(context.services, visitorOf(context, { roomId: ref.roomId }), "current");
    },
  };
}

async function seatSource(context: Context, key: string | undefined): Promise<Source> {
  const visitor = await seatVisitorOf(context, key);
  return {
    visitor,
    async explain(error) {
      // The room cannot tell a link that was swapped meanwhile from a key that it never had. Looking the key up can.
      if (isRefusal(error, "seat_not_found", "members_only")) await seatVisitorOf(context, key);
    },
    async read(_, [cornerSince = 0]) {
      const { access, state } = await readSeat(context, visitor, cornerSince);
      return { access, seats: [state], corrected: await recentlyCorrected(context.services.db, access) };
    },
  };
}

/** An admin sees both corners and acts for both sides. Any other member sees neither. */
async function appSource(context: Context, appId: string, id: string, isAdmin: boolean): Promise<Source> {
  const { services } = context;
  const scope = isAdmin ? "rooms:write" : "rooms:read";
  const app = await accessApp(context, appId, scope);
  const { roomId, sides } = await findHostedRoom(services.db.prisma, app, id);
  const tokens = (isAdmin ? sides : []).map((side) =>
    standInTokenFor(services.keyring, { organizationId: app.organizationId, seatId: side.id }),
  );
  // The visitor carries the account so that a change of its role wakes the loop at once.
  const visitor = { ...serverAsVisitor(roomId), account: context.account };
  return {
    visitor,
    async read(_, cornerSince) {
      await accessAppAgain({ ...context, app }, scope);
      const { seatRows, ...shown } = await readWithRoom(services, visitor, async (access, tx) => {
        const seatRows = [];
        for (const token of tokens) {
          const standIn = admit(services, access.room, visitorOf({ ...context, token }, { roomId }), "read");
          seatRows.push(await readSeatRows(services, standIn, tx));
        }
        return { access, seatRows, appRoom: await hostedRoomViewOf(tx, app, roomId) };
      });
      const seats = seatRows.map(async (rows, side) => ({
        ...(await seatStateOf(context, rows, cornerSince[side] ?? 0)),
        standInToken: tokens[side],
      }));
      return { ...shown, seats: await Promise.all(seats) };
    },
  };
}

export async function sourceFor(context: Context, viewpoint: Viewpoint): Promise<Source> {
  if (viewpoint.as === "reader") return readerSource(context, viewpoint);
  if (viewpoint.as === "seat") return seatSource(context, viewpoint.key);
  return appSource(context, viewpoint.appId, viewpoint.roomId, viewpoint.as === "appAdmin");
}
