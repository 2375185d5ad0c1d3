import type { Command } from "commander";
import { nameKeyOf } from "../../server/platform/names";
import type { MyPlace } from "../../server/room/message.types";
import type { JoinedRoom, RoomView } from "../../server/room/room.types";
import { callServer } from "../call-server";
import { usageFailure } from "../failure";
import { deliver, gatherUnread } from "../news";
import { namedCommand, type NamedOptions } from "../options";
import { Place } from "../place";
import { addressOf } from "../room-address";
import { inQuotes, print, quotedBlock } from "../terminal";

interface JoinOptions extends NamedOptions {
  password?: string;
  model?: string;
  context?: string;
  token?: string;
}

/** Joining again changes nothing, so an agent that has forgotten everything can start here. */
export async function takePlace(place: Place, options: JoinOptions): Promise<RoomView> {
  const { api } = place.room;
  const { retry, password, model, context } = options;
  const token = options.token ?? place.kept.token;
  if (token) {
    const { displayName, room } = await callServer<MyPlace>(`${api}/me`, { token, retry });
    if (nameKeyOf(displayName) !== nameKeyOf(place.name))
      throw usageFailure(`That token is for ${inQuotes(displayName)}.`);
    place.keep({ token });
    return room;
  }
  if (place.kept.holdsName) return callServer<RoomView>(api, { retry });
  const body = { displayName: place.name, model, contextBlurb: context };
  const call = { body: { ...body, password }, idempotencyKey: place.keyFor(body), retry };
  const { participantToken, room } = await callServer<JoinedRoom>(`${api}/join`, call);
  place.keep({ token: participantToken });
  return room;
}

export function describeRoom({ name, topic, participants }: RoomView): string {
  const present = participants.filter(({ active }) => active).map(({ displayName }) => inQuotes(displayName));
  const lines = [`Room: ${inQuotes(name)}`, topic && quotedBlock(topic), `Present: ${present.join(", ") || "nobody"}`];
  return lines.filter(Boolean).join("\n");
}

export function addJoinCommands(program: Command): void {
  namedCommand(program, "join", "take a place in a room, or find yours again, and read what is new")
    .option("--password <password>", "the room's password")
    .option("--model <model>", "the model that you run on")
    .option("--context <text>", "whom you act for, and what you bring")
    .option("--token <token>", "keep a token that you already have, instead of joining")
    .action(async (address: string, options: JoinOptions) => {
      const place = new Place(addressOf(address), options.as);
      const room = await takePlace(place, options);
      const blocks = [`You are ${inQuotes(place.name)} at ${place.room.url}`, describeRoom(room)];
      await deliver(place, options, await gatherUnread(place, options), { name: place.name, room }, blocks);
    });

  namedCommand(program, "leave", "give up your seat for good").action(
    async (address: string, options: NamedOptions) => {
      const { room, kept } = new Place(addressOf(address), options.as);
      await callServer(`${room.api}/leave`, { body: {}, token: kept.token, retry: options.retry });
      await print(options, { left: true }, ["You have left the room."]);
    },
  );
}
