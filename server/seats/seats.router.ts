import { roomRef } from "../room/room.inputs";
import { procedure, router, signedIn } from "../room/trpc";
import { changeVoice, retryVoiceNow, setMandate, updateSeat } from "./direct-seat";
import { listMySeats } from "./my-seats";
import { lookAtVersion, openSeat } from "./open-seat";
import { keepInDashboard, replaceLink, takeLink } from "./seat-link";
import {
  joinInput,
  lookInput,
  mandateInput,
  openSeatInput,
  seatSettingsInput,
  takeLinkInput,
  voiceInput,
} from "./seat.inputs";
import { modelChoicesOf } from "./sponsors";
import { takeSeatWithVoice } from "./take-seat";

/** This becomes `rooms.join`. It lives here because a join may start a hosted voice, which the core does not know about. */
export const joinRouter = router({
  join: procedure.input(joinInput).mutation(({ ctx, input }) => takeSeatWithVoice(ctx, input)),
});

/** What a seat's person does, with the key of its page as the bearer token. */
export const seatsRouter = router({
  /** How the seat stands now, for a list of seats. The seat's own page uses `screen.follow`. */
  open: procedure.input(openSeatInput).query(({ ctx, input }) => openSeat(ctx, input)),

  look: procedure.input(lookInput).mutation(({ ctx, input }) => lookAtVersion(ctx, input)),

  setVoice: procedure.input(voiceInput).mutation(({ ctx, input }) => changeVoice(ctx, input)),

  setMandate: procedure.input(mandateInput).mutation(({ ctx, input }) => setMandate(ctx, input)),

  /** The seat's token may call it too, to switch `personApproves` on or to give its key. */
  update: procedure.input(seatSettingsInput).mutation(({ ctx, input }) => updateSeat(ctx, input)),

  tryNow: procedure.input(roomRef).mutation(({ ctx, input }) => retryVoiceNow(ctx, input)),

  takeLink: procedure.input(takeLinkInput).mutation(({ ctx, input }) => takeLink(ctx, input.idempotencyKey)),

  replaceLink: procedure.input(roomRef).mutation(({ ctx, input }) => replaceLink(ctx, input)),

  keep: procedure.input(roomRef).mutation(({ ctx, input }) => keepInDashboard(ctx, input)),

  mine: signedIn.query(({ ctx }) => listMySeats(ctx, ctx.account)),

  models: procedure.query(({ ctx }) => modelChoicesOf(ctx.services, ctx.account)),
});
