import { LIMITS } from "../limits";
import { composeMessage, intentOf } from "../log/compose-message";
import type { CreateLinkRoomInput } from "../log/message.inputs";
import { retentionOf } from "../room-view";
import type { CreatedRoom, Retention } from "../room.types";
import { invalidField } from "../terms/terms";
import type { Context } from "../trpc";
import { createRoom, type Opening } from "./create-room";

type Kept = CreatedRoom & { retention: Retention };

function firstLineOf(content: string): string {
  const line = (/\S.*/.exec(content)?.[0] ?? "").replace(/^#{1,6}[ \t]+(?=\S)/, "").trim();
  const characters = Array.from(line);
  const max = LIMITS.roomNameCharacters;
  return characters.length > max ? `${characters.slice(0, max - 1).join("")}…` : line;
}

/** A link room begins with its first message, which also names it. */
export async function createLinkRoom(
  context: Context,
  { idempotencyKey, ...body }: CreateLinkRoomInput,
  opening?: Opening,
): Promise<Kept & { namePassword?: string }> {
  const { limits, keyring } = context.services;
  await limits.count("new rooms", context.client);
  if (body.require?.includes("all_seats"))
    throw invalidField("require", "cannot have `all_seats` in a link room, which has no seats to fill");
  const settings = {
    admission: "link",
    name: firstLineOf(body.content),
    topic: null,
    terms: body.terms,
    require: body.require,
    deadline: body.deadline,
    maxOffers: body.maxOffers,
    passwordHash: null,
    maxParticipants: null,
    maxMessages: LIMITS.linkMessages,
    listed: body.listed ?? false,
    expires: true,
  } as const;
  // A generated password stays out of the receipt, so it is never replayed.
  let namePassword: string | undefined;
  const { created, replayed } = await createRoom(context, {
    settings,
    opening,
    request: { idempotencyKey, body },
    begin(draft, access) {
      namePassword = composeMessage(keyring, draft, access, intentOf(access, body)).generatedPassword;
      return { retention: retentionOf(draft.room) };
    },
  });
  return replayed ? created : { ...created, namePassword };
}
