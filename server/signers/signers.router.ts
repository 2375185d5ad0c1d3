import { emailInput, emailRequest } from "../notices/notice.inputs";
import { roomRef } from "../room/room.inputs";
import { procedure, router } from "../room/trpc";
import { addAddress, enterCode, mailUnlockCode, removeAddress } from "./confirm-address";
import { browserStandingOf, declarePerson } from "./seat-person";
import { accountLockInput, declareInput, enterCodeInput, passkeyUnlockInput, wayBackInput } from "./signer.inputs";
import { passkeyNonce, setAccountLock, unlockWithPasskey } from "./unlock";
import { findSeats, mailWayBack } from "./way-back";

/** Who signs for a seat, and how a browser shows that it is theirs. Calls that name a room need the key of the seat's page. */
export const signersRouter = router({
  standing: procedure.input(roomRef).query(({ ctx, input }) => browserStandingOf(ctx, input)),

  declare: procedure.input(declareInput).mutation(({ ctx, input }) => declarePerson(ctx, input)),

  addAddress: procedure.input(emailInput).mutation(({ ctx, input }) => addAddress(ctx, input)),

  removeAddress: procedure.input(roomRef).mutation(({ ctx, input }) => removeAddress(ctx, input)),

  mailUnlockCode: procedure.input(roomRef).mutation(({ ctx, input }) => mailUnlockCode(ctx, input)),

  enterCode: procedure.input(enterCodeInput).mutation(({ ctx, input }) => enterCode(ctx, input)),

  passkeyNonce: procedure.input(roomRef).query(({ ctx, input }) => passkeyNonce(ctx, input)),

  unlockWithPasskey: procedure.input(passkeyUnlockInput).mutation(({ ctx, input }) => unlockWithPasskey(ctx, input)),

  setAccountLock: procedure.input(accountLockInput).mutation(({ ctx, input }) => setAccountLock(ctx, input)),

  mailWayBack: procedure.input(emailRequest).mutation(({ ctx, input }) => mailWayBack(ctx, input.address)),

  findSeats: procedure.input(wayBackInput).query(({ ctx, input }) => findSeats(ctx, input.ticket)),
});
