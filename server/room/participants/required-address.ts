import { requireMail } from "../../platform/mail";
import { Refusal } from "../../platform/refusal";
import { requires } from "../requirements";
import type { Participant, RoomState } from "../room-state";
import type { Context } from "../trpc";

// The rules of a room that requires `email`.

/** Nobody could confirm an address without mail, so nothing could ever be agreed in such a room. */
export function refuseIfAddressesCannotBeConfirmed({ services, origin }: Context, room: RoomState): void {
  const hint = "Leave `email` out of `require`, or ask the operator to set up mail.";
  if (requires(room, "email")) requireMail(services.config, origin, { field: "require" }, hint);
}

export function lacksAddress(room: RoomState, { email }: Participant): boolean {
  return email === null && requires(room, "email");
}

export function refuseWithoutAddress(room: RoomState, seat: Participant): void {
  if (!lacksAddress(room, seat)) return;
  const message = "This room requires a confirmed e-mail address, and this party's person has confirmed none.";
  const noPage = "Take a seat with /join or, for an app's side, ask for its `seat_url`. Its person confirms one there.";
  throw new Refusal("email_required", message, {}, seat.seatKeyHash ? undefined : noPage);
}
