import { isConfirmed } from "../accounts/confirm-address";
import { withdrawOpenApproval } from "../documents/withdrawals";
import { NO_KEY, removeKey } from "../keys/seat-key";
import { canMail } from "../platform/mail";
import { Refusal } from "../platform/refusal";
import { visitorOf, type RoomRef, type SeatAccess } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { changeRoom, type Edit } from "../room/changes/change-room";
import { declaredColumn, whoSignsOf, type PersonColumns } from "../room/participants/who-signs";
import type { Participant } from "../room/room-state";
import type { Context } from "../room/trpc";
import type { DeclareInput } from "./signer.inputs";
import type { BrowserStanding } from "./signer.types";

/** Changes who signs for a seat. An open approval names the person as they were before, so it is withdrawn. */
export async function changePerson(edit: Edit, seat: Participant, changes: Partial<PersonColumns>): Promise<void> {
  const { email, declared } = { ...seat, ...changes };
  if (email === seat.email && declared === seat.declared) return;
  await withdrawOpenApproval(edit, seat, { cause: "person_changed" });
  edit.draft.updateParticipant(seat, changes);
}

/**
 * Ends all that a side's person set on its page, when the side gets a link for someone else. Otherwise their address would
 * lead them to the new link, and their locks would keep its holder out.
 */
export async function forgetPerson(edit: Edit, seat: Participant): Promise<void> {
  const { draft } = edit;
  await changePerson(edit, seat, {
    email: null,
    declared: whoSignsOf(seat).declared?.by === "app" ? seat.declared : null,
  });
  draft.updateParticipant(seat, { accountId: null });
  if (!seat.passkeyId) return;
  // A closed room's log takes no more lines.
  if (draft.room.closedAt) draft.updateParticipant(seat, NO_KEY);
  else removeKey(draft, seat);
}

export function declarePerson(context: Context, { person, ...ref }: DeclareInput): Promise<void> {
  return changeRoom(context.services, visitorOf(context, ref), "changeLink", (change) =>
    changePerson(change, change.access.participant, { declared: person && declaredColumn(person, "person") }),
  );
}

/** Admits a seat's page even while the seat is locked, or its person has left. */
export async function openOwnPage(context: Context, ref: RoomRef): Promise<SeatAccess> {
  const access = await openRoom(context.services, visitorOf(context, ref), "identify");
  if (!access.isPerson) throw new Refusal("seat_page_required", "Only the seat's page can do this.");
  return access;
}

/** The confirmed address of the account that the caller is signed in to. */
export async function accountsAddressOf({ services, account }: Context): Promise<string | null> {
  return account && (await isConfirmed(services, account)) ? account.email : null;
}

export async function browserStandingOf(context: Context, ref: RoomRef): Promise<BrowserStanding> {
  const { services, origin, account } = context;
  const { participant: seat, isLocked } = await openOwnPage(context, ref);
  const invitation = await services.db.prisma.seatInvitation.findFirst({
    where: { roomId: seat.roomId, seatId: seat.id },
  });
  return {
    isLocked,
    canMail: canMail(services.config, origin),
    account: account && { email: await accountsAddressOf(context), locksSeat: account.userId === seat.accountId },
    invited: invitation?.email ? { name: invitation.name, email: invitation.email } : null,
  };
}
