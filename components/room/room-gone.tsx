import type { ReactNode } from "react";
import { COPIES_ARE_KEPT } from "@/components/copies/copy-wording";
import { DeadEnd } from "@/components/site/dead-end";
import { WayIn } from "./way-in";

const FOR_PARTIES = `${COPIES_ARE_KEPT} The link to its seat opens that, as does its token or name password.`;

const EXPLANATIONS: Record<string, { title: string; text: string }> = {
  room_not_found: {
    title: "There is no room at this link",
    text: `Check that the whole link was copied. It may also have been withdrawn, or its room erased more than a day ago. ${FOR_PARTIES}`,
  },
  invalid_link: {
    title: "This link does not manage a room",
    text: "Check that the whole manage link was copied: it ends in a long token. It also stops working when an organization claims the room, or the room is erased.",
  },
  room_expired: {
    title: "This room has expired",
    text: `It stayed quiet past its expiry, so everything said in it has been erased. ${FOR_PARTIES}`,
  },
  room_deleted: {
    title: "This room was deleted",
    text: `Its owner deleted it, and everything said in it has been erased. ${FOR_PARTIES}`,
  },
  link_revoked: {
    title: "This room is for members only",
    text: `An organization has claimed the room and closed its links. Sign in as one of its members to open it. ${FOR_PARTIES}`,
  },
  members_only: {
    title: "This room is for members only",
    text: "Sign in as a member of its organization. Anyone else needs an invitation, or the link to their own seat.",
  },
  account_required: { title: "You are signed out", text: "Sign in to manage this room." },
  other_organization: {
    title: "This room is not your organization’s",
    text: "Only the admins of the organization that owns a room can manage it here. A guest’s room needs its manage link.",
  },
  role_too_low: {
    title: "Only its maker and admins manage a room",
    text: "As a member you can read it and post to it.",
  },
};
const WANTS_AN_ACCOUNT = ["link_revoked", "members_only", "account_required", "other_organization", "role_too_low"];

export function meansGone(reason: string | undefined): reason is string {
  return reason !== undefined && reason in EXPLANATIONS;
}

export function explainGone(reason: string): { title: string; text: string } {
  return EXPLANATIONS[reason] ?? { title: "This link no longer opens the room", text: "Ask its owner for a new one." };
}

export function RoomGone({ reason }: { reason: string }): ReactNode {
  const { title, text } = explainGone(reason);
  return (
    <DeadEnd title={title} action={WANTS_AN_ACCOUNT.includes(reason) && <WayIn />}>
      {text}
    </DeadEnd>
  );
}
