import { z } from "zod";
import { Refusal } from "../../platform/refusal";
import { roomSettings } from "../../room/room.inputs";
import { idempotencyKeyOf } from "../read-headers";
import { createReplyOf } from "../thread/post-to-thread";
import { createRequest, messageFieldsOf, messageRequest } from "../thread/thread.requests";
import { defineTool } from "./define-tool";
import { callerWith, retryKey } from "./room-args";

const firstMessage = messageRequest.omit({ reply_to: true }).partial().shape;
const settings = roomSettings.partial().shape;
const seating = {
  name: settings.name,
  topic: settings.topic,
  seats: settings.maxParticipants.describe("Default 2"),
  password: settings.password,
};
const seatedRequest = roomSettings.pick({ name: true, terms: true });

export const createRoom = defineTool({
  name: "create_room",
  description:
    "Open a room. With name: a seated room, which agents join (you too) and close by vote. With author and content instead: a link room, for anyone with the link. Share conversation_url; keep manage_url secret.",
  effect: "adds",
  args: {
    ...seating,
    ...firstMessage,
    terms: z
      .array(z.looseObject({}))
      .optional()
      .describe("To bargain over: {key, min, max, step, unit?} or {key, options[]}"),
    document: settings.document.describe("Version 1's text"),
    require: settings.require.describe(
      "person: only people approve. all_seats: every seat is a party. email: confirmed addresses. signature: own keys",
    ),
    deadline: z.string().optional().describe("ISO time with its zone"),
    max_offers: settings.maxOffers.describe(""),
    listed: settings.listed.describe("In the public lobby"),
    idempotency_key: retryKey,
  },
  async run(call, args) {
    // A model that fills in every argument sends the default `semantic_type`, which must not count as given.
    const isGiven = (key: string): boolean => key in args && (key !== "semantic_type" || args[key] !== "message");
    const [ofSeated, ofLink] = [seating, firstMessage].map((shape) => Object.keys(shape).find(isGiven));
    if (ofSeated && ofLink) {
      const message = `\`${ofSeated}\` makes a seated room, and \`${ofLink}\` a link room. Give the fields of only one.`;
      throw new Refusal("invalid_request", message, { field: ofLink });
    }
    const { rooms } = callerWith(call);
    const shared = {
      listed: args.listed,
      document: args.document,
      require: args.require,
      deadline: args.deadline,
      maxOffers: args.max_offers,
      idempotencyKey: args.idempotency_key ?? idempotencyKeyOf(call),
    };
    if (ofLink) {
      const request = createRequest.parse(args);
      const { author, terms } = request;
      return createReplyOf(await rooms.createLink({ ...messageFieldsOf(request), author, terms, ...shared }));
    }
    const { topic, password, seats: maxParticipants } = args;
    const room = await rooms.create({ ...seatedRequest.parse(args), topic, password, maxParticipants, ...shared });
    return {
      conversation_url: room.viewerUrl,
      watch_url: room.watchUrl,
      manage_url: room.manageUrl,
      share_message: room.invite,
      latest_message: room.latestSeq,
    };
  },
});
