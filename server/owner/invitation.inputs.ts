import { z } from "zod";
import { invitationNote } from "../accounts/organizations/organization.inputs";
import { emailAddress } from "../platform/email-address";
import { personDetails } from "../room/participants/who-signs";
import { idempotencyKey, roomRef } from "../room/room.inputs";

export const seatInvitationRequest = z.strictObject({
  email: emailAddress.nullish().describe("Mails the link to this address, and holds a seat for it."),
  name: personDetails.shape.name.nullish().describe("With `email`: the person's name, which they can correct."),
  note: invitationNote.nullish().describe("Whom it is for, as a reminder."),
});
export type SeatInvitationRequest = z.infer<typeof seatInvitationRequest>;

export const seatInvitationInput = roomRef.extend({
  ...seatInvitationRequest.shape,
  idempotencyKey: idempotencyKey.nullish(),
});
export type SeatInvitationInput = z.infer<typeof seatInvitationInput>;
