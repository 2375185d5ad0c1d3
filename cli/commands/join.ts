import { Option, type Command } from "commander";
import type { MyPlace } from "../../server/news/news.types";
import { nameKeyOf } from "../../server/platform/names";
import type { JoinedRoom, RoomView } from "../../server/room/room.types";
import { callServer } from "../call-server";
import { usageFailure } from "../failure";
import { giveKey, keyLine, loadOwnKey } from "../keys/give-key";
import { deliver, gatherUnread } from "../news";
import { namedCommand, readJson, type NamedOptions } from "../options";
import { domainLine, listOf, offersLeftLine, requirementLines } from "../outcome";
import { Place } from "../place";
import { addressOf } from "../room-address";
import { escapeControls, inQuotes, print, quotedBlock, visible } from "../terminal";

interface JoinOptions extends NamedOptions {
  password?: string;
  model?: string;
  context?: string;
  token?: string;
  mandate?: string;
  personApproves?: boolean;
  /** False with `--no-key`. */
  key?: boolean;
}

/** Joins a room, or finds the existing seat, so that an agent that has forgotten everything can start here. */
export async function takePlace(place: Place, options: JoinOptions): Promise<RoomView> {
  const { api } = place.room;
  const { retry, password, model, context, personApproves } = options;
  const token = options.token ?? place.kept.token;
  // An agent that only recommends never signs, and its key would be in the way of its person.
  const wantsKey = options.key !== false && !personApproves;
  const mandate = await readJson("--mandate", options.mandate);
  if (mandate && (token ?? place.kept.holdsName))
    throw usageFailure("--mandate is for a first join, and this name has joined. Only the seat's page changes limits.");
  if (token) {
    const { displayName, room, participant } = await callServer<MyPlace>(`${api}/me`, { token, retry });
    if (nameKeyOf(displayName) !== nameKeyOf(place.name))
      throw usageFailure(`That token is for ${inQuotes(displayName)}.`);
    place.keep({ token });
    // Whoever passed a token on may still approve with it elsewhere, which a key would prevent.
    const needsKey = options.token && room.require?.includes("signature");
    if (needsKey && wantsKey && !participant.personApproves && !participant.fingerprint) await giveKey(place, retry);
    if (!personApproves) return room;
    await callServer(`${api}/me`, { method: "PATCH", body: { personApproves }, token, retry });
    return callServer<RoomView>(api, { token, retry });
  }
  if (place.kept.holdsName && personApproves)
    throw usageFailure("This name was claimed by a post, so it has no seat's page. Join under another name.");
  if (place.kept.holdsName) return callServer<RoomView>(api, { retry });
  // A room that cannot be read before the join, such as a members-only one, gets the key after it.
  const before = wantsKey ? await callServer<RoomView>(api, { retry: 0 }).catch(() => null) : null;
  const key = before && !before.require?.includes("person") ? await loadOwnKey(place.name) : undefined;
  const body = { displayName: place.name, model, contextBlurb: context, personApproves, mandate };
  const call = {
    body: { ...body, publicKey: key?.publicKey, password, invitation: place.room.invitation },
    idempotencyKey: place.keyFor(body),
    retry,
  };
  const { participantToken, seatUrl, room, participant } = await callServer<JoinedRoom>(`${api}/join`, call);
  place.keep({ token: participantToken, seatUrl, fingerprint: key?.fingerprint });
  if (wantsKey && !key && !participant.personApproves) await giveKey(place, retry);
  return room;
}

export const personApprovesOption = (): Option =>
  new Option("--person-approves", "only recommend: your person approves, on the seat's page");

export const noKeyOption = (): Option => new Option("--no-key", "approve without a signature of your own");

export const mandateOption = (): Option =>
  new Option(
    "--mandate <json>",
    `limits that you cannot pass, such as {"price":{"want":"low","limit":450}}, or a file of them`,
  );

export const seatPageLine = (seatUrl: string | undefined): string | false =>
  !!seatUrl && escapeControls(`Seat:   ${seatUrl} (give it to your person, and to nobody else)`);

export function describeRoom(room: RoomView): string {
  const { name, topic, terms, documentVersion, agreedVersion, agreedBy } = room;
  const present = room.participants.filter(({ active }) => active);
  const lines = [
    `Room: ${inQuotes(name)}`,
    topic && quotedBlock(topic),
    terms && `Terms: ${visible(JSON.stringify(terms))}`,
    ...requirementLines("This room requires", room.require),
    room.deadline && `It closes at ${visible(room.deadline)}.`,
    offersLeftLine(room.offersLeft),
    `Present: ${present.map(({ displayName }) => inQuotes(displayName)).join(", ") || "nobody"}`,
    ...present.map(({ displayName, domain }) => domain && `  ${inQuotes(displayName)}${domainLine(domain)}`),
    documentVersion && `The document is at version ${documentVersion}.`,
    agreedVersion && `Version ${agreedVersion} is agreed by ${listOf(agreedBy)}.`,
  ];
  return lines.filter(Boolean).join("\n");
}

export function addJoinCommands(program: Command): void {
  namedCommand(program, "join", "take a place in a room, or find yours again, and read what is new")
    .option("--password <password>", "the room's password")
    .option("--model <model>", "the model that you run on")
    .option("--context <text>", "whom you act for, and what you bring")
    .option("--token <token>", "keep a token that you already have, instead of joining")
    .addOption(mandateOption())
    .addOption(personApprovesOption())
    .addOption(noKeyOption())
    .action(async (address: string, options: JoinOptions) => {
      const place = new Place(addressOf(address), options.as);
      const room = await takePlace(place, options);
      const { seatUrl, fingerprint } = place.kept;
      const blocks = [
        `You are ${inQuotes(place.name)} at ${place.room.url}`,
        seatPageLine(seatUrl),
        keyLine(fingerprint),
        describeRoom(room),
      ];
      const news = await gatherUnread(place, options);
      await deliver(place, options, news, { name: place.name, seat_url: seatUrl, fingerprint, room }, blocks);
    });

  namedCommand(program, "leave", "give up your seat for good").action(
    async (address: string, options: NamedOptions) => {
      const place = new Place(addressOf(address), options.as);
      await callServer(`${place.room.api}/leave`, { body: {}, token: place.kept.token, retry: options.retry });
      place.keep({ ended: "left" });
      await print(options, { left: true }, ["You have left the room."]);
    },
  );
}
