import { shownTo } from "../../room/access/watch-mask";
import type { Published, Speaker } from "../log";
import type { CorrectionView, DisputeView } from "../object.types";
import type { RecordReader } from "../record-reader";

export const PREVIEWS = 5;
const EXCERPT_CHARACTERS = 280;

/** Masks the room's id before cutting the text, because the mask would not find an id that was cut in two. */
export function excerptOf({ access }: RecordReader, text: string): string {
  const characters = Array.from(shownTo(access, text));
  return characters.slice(0, EXCERPT_CHARACTERS).join("") + (characters.length > EXCERPT_CHARACTERS ? "…" : "");
}

type Spoken = Pick<DisputeView, "actor_label" | "authority_class" | "authenticated">;
type Reporter = Pick<CorrectionView, "reporter_label" | "authenticated" | "owner_label">;
type OfProposal = Pick<CorrectionView, "proposal_id" | "proposal_revision">;

export function spokenBy({ label, authority, authenticated }: Speaker): Spoken {
  return { actor_label: label, authority_class: authority, authenticated };
}

export function reportedIn({ proposal: { speaker }, ownerLabel }: Published): Reporter {
  return { reporter_label: speaker.label, authenticated: speaker.authenticated, owner_label: ownerLabel };
}

export function proposalOf({ proposal }: Pick<Published, "proposal">): OfProposal {
  return { proposal_id: proposal.proposalId, proposal_revision: proposal.revision };
}
