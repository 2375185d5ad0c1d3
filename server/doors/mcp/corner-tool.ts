import { cornerRequest } from "../../agents/corner.types";
import { waitSeconds } from "../../room/log/message.inputs";
import { idempotencyKeyOf } from "../read-headers";
import { threadCornerOf } from "../thread/render";
import { defineTool } from "./define-tool";
import { RESULT_BYTES } from "./result-size";
import { asParticipant, callerWith, retryKey, roomIdOf } from "./room-args";

const { shape } = cornerRequest;

export const askPerson = defineTool({
  name: "ask_person",
  description:
    "Ask or tell your own person, in private. Their words come as corner, here or in any later read or post.",
  effect: "adds",
  args: {
    ...asParticipant,
    content: shape.content.describe(""),
    options: shape.options.describe(""),
    wait_seconds: waitSeconds.optional(),
    idempotency_key: retryKey,
  },
  async run(call, args) {
    const { corner, timedOut } = await callerWith(call, args.participant_token).corner.ask({
      roomId: roomIdOf(call, args.room_url),
      content: args.content,
      options: args.options,
      waitForReply: args.wait_seconds,
      replyBytes: RESULT_BYTES,
      idempotencyKey: args.idempotency_key ?? idempotencyKeyOf(call),
    });
    return { accepted: true, corner: threadCornerOf(corner), timed_out: args.wait_seconds ? timedOut : undefined };
  },
});
