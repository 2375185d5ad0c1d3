import type { Command } from "commander";
import type { MyPlace } from "../../server/news/news.types";
import type { RoomStatus, RoomView } from "../../server/room/room.types";
import { callServer } from "../call-server";
import { Failure, type Problem } from "../failure";
import { clientCommand, nameOption, type CommonOptions } from "../options";
import { Place } from "../place";
import { escapeControls, inQuotes, print } from "../terminal";

interface Standing {
  title: string;
  status: RoomStatus | "left";
  unread: number;
  /** The seat's own person's lines. */
  unread_corner: number;
}
type Listed = { room_url: string; name: string } & (Standing | { error: Problem });

/** This moves no cursor, either locally or on the server. */
async function standingAt({ room: { api }, kept }: Place, retry: number): Promise<Standing> {
  const { token, cursor, cornerCursor = 0 } = kept;
  const me = token ? await callServer<MyPlace>(`${api}/me`, { token, retry }) : undefined;
  const { name, status, latestSeq } = me?.room ?? (await callServer<RoomView>(api, { retry }));
  return {
    title: name,
    status: me?.participant.active === false ? "left" : status,
    unread: Math.max(0, latestSeq - cursor),
    unread_corner: me?.corner?.filter(({ seq }) => seq > cornerCursor).length ?? 0,
  };
}

async function listed(place: Place, retry: number): Promise<Listed> {
  const standing = await standingAt(place, retry).catch((error: unknown) => {
    if (error instanceof Failure) return { error: error.problem };
    throw error;
  });
  return { room_url: place.room.url, name: place.name, ...standing };
}

function describe(room: Listed): string {
  const where = `${escapeControls(room.room_url)} as ${inQuotes(room.name)}`;
  if ("error" in room) return `${where}\n  ${escapeControls(room.error.message)}`;
  const { title, status, unread, unread_corner: corner } = room;
  const facts = [status, `${unread} unread`, corner > 0 && `${corner} from your person`];
  return `${where}\n  ${inQuotes(title)}: ${facts.filter(Boolean).join(", ")}`;
}

const unreadIn = (room: Listed): number => ("error" in room ? -1 : room.unread + room.unread_corner);

export function addRoomsCommand(program: Command): void {
  clientCommand(program, "rooms", "list your rooms, with what is unread in each")
    .addOption(nameOption())
    .action(async (options: CommonOptions, command: Command) => {
      // One server that is away should not hold up the list.
      const retry = command.getOptionValueSource("retry") === "default" ? 0 : options.retry;
      const rooms = await Promise.all(Place.all(options.as).map((place) => listed(place, retry)));
      rooms.sort((one, other) => unreadIn(other) - unreadIn(one));
      await print(options, { rooms }, [...rooms.map(describe), rooms.length === 0 && "You have no rooms."]);
    });
}
