import { applyComments } from "../../comments/apply-comments";
import type { Signer } from "../../documents/signer";
import type { Edit } from "../../room/changes/change-room";
import type { NewRemarks } from "./new-remarks";

/** Adds a Word file's new comments and replies to the current version, as those of the party who brought the file. */
export async function addRemarks(edit: Edit, signer: Signer, remarks: NewRemarks): Promise<void> {
  const version = edit.draft.room.documentVersion;
  const comments = remarks.comments.map(({ quote, start, text }) => ({ quote, start, text }));
  const { ids = [] } = comments.length > 0 ? await applyComments(edit, signer, { version, comments }) : {};
  const toNew = ids.flatMap((id, at) => remarks.comments[at]?.replies.map((text) => ({ id, text })) ?? []);
  const actions = [...remarks.replies, ...toNew].map((reply) => ({ ...reply, action: "reply" as const }));
  if (actions.length > 0) await applyComments(edit, signer, { actions });
}
