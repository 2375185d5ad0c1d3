import { newToken } from "../platform/secrets/tokens";
import type { RoomRef } from "../room/access/access";
import { refuseIfLinksRevoked } from "../room/access/openness";
import type { Context } from "../room/trpc";
import { manageRoom } from "./manage-room";
import type { OwnerView } from "./owner-view";

export interface GetPostLink {
  url: string;
  warning: string;
}

const WARNING =
  "Opening this address posts to the room. Link previews, prefetchers, browser history and proxy logs can all " +
  "see or trigger it, so give it only to an agent that cannot send a POST, and rotate it if it leaks.";

/** Only a hash is kept, so enabling issues a new link just as rotating does. */
export async function switchGetPost(
  context: Context,
  { action, ...ref }: RoomRef & { action: "enable" | "disable" | "rotate" },
): Promise<OwnerView & { getPost: GetPostLink | null }> {
  const token = action === "disable" ? null : newToken("getPost");
  const view = await manageRoom(context, ref, ({ draft }) => {
    if (token) refuseIfLinksRevoked(draft.room);
    draft.update({ getPostTokenHash: token && context.services.keyring.hash(token) });
  });
  return { ...view, getPost: token ? { url: `${view.links.viewerUrl}/post?token=${token}`, warning: WARNING } : null };
}
