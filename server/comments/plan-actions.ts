import { partiesOf, partyNameOf } from "../documents/parties";
import type { Signer } from "../documents/signer";
import type { StoredVersion } from "../documents/versions";
import type { Comment } from "../platform/database/generated/client";
import { quoted } from "../platform/names";
import { Refusal, type Reason } from "../platform/refusal";
import { isUuid } from "../platform/validation";
import type { Edit } from "../room/changes/change-room";
import { awaitsFirstOffer } from "../room/offers";
import { seatWithId, type RoomState } from "../room/room-state";
import { invalidField } from "../room/terms/terms";
import type { CommentAction } from "./comment.inputs";
import type { CommentStatus, Place } from "./comment.types";
import { fitReplacement } from "./fit-replacement";
import { overlap } from "./places/occurrences";
import { followTo } from "./places/stored-places";
import type { PrefixOf } from "./plan-comments";
import { SuggestedText, type Change } from "./suggested-text";

export type ClosedStatus = Exclude<CommentStatus, "open">;

export interface PlannedAction {
  comment: Pick<Comment, "id" | "clause" | "quote">;
  reply?: string;
  closesAs?: ClosedStatus;
}

export interface PlannedActions {
  actions: PlannedAction[];
  /** The text or template with the accepted suggestions, and the oldest version that one of them quotes. */
  accepted?: { text: string; count: number; quotedVersion: number };
}

const CLOSES_AS = { reply: undefined, accept: "accepted", reject: "rejected", resolve: "resolved" } as const;

/** Returns why this seat may not close the comment in that way, if there is a reason. */
function objectionTo(
  room: RoomState,
  current: StoredVersion,
  { seat, credential }: Signer,
  comment: Comment,
  status: ClosedStatus,
): [Reason, string] | undefined {
  const isOwn = comment.authorId === seat.id;
  if (comment.status !== "open") return ["comment_closed", `is ${comment.status} already`];
  const author = seatWithId(room, comment.authorId);
  // An author who has left or was removed can close nothing, so the parties decide. The log names who did.
  if (status === "resolved" && !author.leftAt) {
    const name = quoted(partyNameOf(room, author));
    if (!isOwn) return ["not_your_comment", `is by ${name}, and only its author resolves a comment`];
    const isOwnersToken = seat.tokenIsReissued && credential === "participant_token";
    return isOwnersToken
      ? ["not_your_comment", "cannot be resolved with a token that the room's owner has seen. Use the seat's page"]
      : undefined;
  }
  if (status !== "resolved" && comment.replacement === null) return ["not_a_suggestion", "suggests no other words"];
  if (isOwn) return ["own_suggestion", "is your own suggestion, which another party accepts or rejects"];
  const isParty = partiesOf(room, current).some(({ id }) => id === seat.id);
  return isParty ? undefined : ["not_a_party", `is for the parties of version ${current.version} to decide`];
}

/** Checks actions in their order, and works out the text that the accepted suggestions give. It stores nothing. */
export async function planActions(
  edit: Edit,
  signer: Signer,
  current: StoredVersion,
  given: CommentAction[],
  prefixOf: PrefixOf,
): Promise<PlannedActions> {
  const { tx, draft } = edit;
  const { room } = draft;
  const ids = given.map(({ id }) => id.trim().toLowerCase());
  const comments = await tx.comment.findMany({ where: { roomId: room.id, id: { in: ids.filter(isUuid) } } });
  const [places, suggested] = [await followTo(edit, current.version), new SuggestedText(room, current)];
  const taken: { comment: Comment; place: Place; change: Change }[] = [];

  const actions = given.map(({ action, text }, index): PlannedAction => {
    const prefix = prefixOf("actions", index);
    const field = `${prefix}id`;
    const comment = comments.find(({ id }) => id === ids[index]);
    if (!comment) throw new Refusal("comment_not_found", `\`${field}\` names no comment of this room.`, { field });
    const refusal = (reason: Reason, cause: string): Refusal =>
      new Refusal(reason, `Comment ${comment.id}${prefix && ` (\`${field}\`)`} ${cause}.`, { field });
    const [reply, closesAs] = [text?.trim() ? text : undefined, CLOSES_AS[action]];
    if (!reply && !closesAs) throw invalidField(`${prefix}text`, "is required for a reply");
    const objection = closesAs && objectionTo(room, current, signer, comment, closesAs);
    if (objection) throw refusal(...objection);
    comment.status = closesAs ?? comment.status;
    if (closesAs !== "accepted") return { comment, reply, closesAs };

    if (awaitsFirstOffer(room)) throw refusal("no_offer", "cannot be accepted before the terms have values");
    const place = places.get(comment.seq);
    const passage = place && current.text.slice(place.start, place.end);
    const words = passage ? fitReplacement(passage, comment.quote, comment.replacement ?? "") : null;
    if (!place || words === null)
      throw refusal("comment_outdated", `quotes words that version ${current.version} no longer has`);
    const change = suggested.changeFor(place, words, field);
    const rival = taken.find((each) => overlap(each.change, change));
    if (rival) throw refusal("suggestions_overlap", `changes the same words as comment ${rival.comment.id}`);
    taken.push({ comment, place, change });
    return { comment, reply, closesAs };
  });
  if (taken.length === 0) return { actions };

  const overlapping = [...places].filter(([, place]) => place && taken.some((each) => overlap(each.place, place)));
  const alternatives = await tx.comment.findMany({
    where: {
      roomId: room.id,
      status: "open",
      replacement: { not: null },
      seq: { in: overlapping.map(([seq]) => seq) },
    },
    select: { id: true, clause: true, quote: true },
  });
  const superseded = alternatives
    .filter(({ id }) => !actions.some((each) => each.comment.id === id && each.closesAs))
    .map((comment): PlannedAction => ({ comment, closesAs: "superseded" }));
  const accepted = {
    text: suggested.with(taken.map(({ change }) => change)),
    count: taken.length,
    quotedVersion: Math.min(...taken.map(({ comment }) => comment.version)),
  };
  return { actions: [...actions, ...superseded], accepted };
}
