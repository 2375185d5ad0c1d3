import { z } from "zod";
import { assertion } from "../keys/key.types";
import { codeRequest } from "../notices/notice.inputs";
import { text } from "../platform/validation";
import { personDetails } from "../room/participants/who-signs";
import { roomRef } from "../room/room.inputs";

const ticket = text(2000);

/** Null takes the declared person away. */
export const declareInput = roomRef.extend({ person: personDetails.nullable() });
export type DeclareInput = z.infer<typeof declareInput>;

export const enterCodeInput = roomRef.extend({ ...codeRequest.shape, ticket });
export type EnterCodeInput = z.infer<typeof enterCodeInput>;

export const passkeyUnlockInput = roomRef.extend({ nonce: ticket, assertion });
export type PasskeyUnlockInput = z.infer<typeof passkeyUnlockInput>;

export const accountLockInput = roomRef.extend({ locks: z.boolean() });
export type AccountLockInput = z.infer<typeof accountLockInput>;

export const wayBackInput = z.object({ ticket: z.string() });
