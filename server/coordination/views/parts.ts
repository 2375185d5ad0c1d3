import { shownTo } from "../../room/access/watch-mask";
import type { Logged, Published, Speaker } from "../log";
import type { RecordReader } from "../record-reader";

export const PREVIEWS = 5;
const EXCERPT_CHARACTERS = 280;

/** Masks the room's id before cutting the text, because the mask would not find an id that was cut in two. */
export function excerptOf({ access }: RecordReader, text: string): string {
  const characters = Array.from(shownTo(access, text));
  return characters.slice(0, EXCERPT_CHARACTERS).join("") + (characters.length > EXCERPT_CHARACTERS ? "…" : "");
}

export function spokenBy({ label, authority, authenticated }: Speaker): {
  actor_label: string;
  authority_class: Speaker["authority"];
  authenticated: boolean;
} {
  return { actor_label: label, authority_class: authority, authenticated };
}

type Publishing = Logged<Pick<Published, "proposal" | "ownerLabel">>;

export function reportedIn({ proposal: { speaker }, ownerLabel }: Publishing): {
  reporter_label: string;
  authenticated: boolean;
  owner_label: string;
} {
  return { reporter_label: speaker.label, authenticated: speaker.authenticated, owner_label: ownerLabel };
}

export function proposalOf({ proposal }: Pick<Published, "proposal">): {
  proposal_id: string;
  proposal_revision: number;
} {
  return { proposal_id: proposal.proposalId, proposal_revision: proposal.revision };
}
