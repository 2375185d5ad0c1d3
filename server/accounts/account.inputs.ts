import { z } from "zod";
import { emailAddress } from "../platform/email-address";
import { isReservedName } from "../platform/names";
import { speakerName } from "../platform/speaker-name";
import { countCodePoints, storableText, text } from "../platform/validation";
import { invitationInput } from "./organizations/organization.inputs";
import { SHORTEST_PASSWORD } from "./shortest-password";

export const email = emailAddress;
export const personName = speakerName(60)
  .trim()
  .refine((name) => !isReservedName(name), "is kept for a room's own voices");
const password = text(200);
const newPassword = password.refine(
  (given) => countCodePoints(given) >= SHORTEST_PASSWORD,
  `must have at least ${SHORTEST_PASSWORD} characters`,
);
export const invitation = text(128).optional();

/** An account at a provider. */
export const identity = z.object({ issuer: storableText, subject: storableText });
export type Identity = z.infer<typeof identity>;

export const signUpInput = z.object({ email, name: personName, password: newPassword, invitation });
export type SignUpInput = z.infer<typeof signUpInput>;

export const passwordChange = z.object({ currentPassword: password, newPassword });
export type PasswordChange = z.infer<typeof passwordChange>;

export const linkInput = z.object({ token: text(128) });
export const passwordReset = linkInput.extend({ newPassword });
export type PasswordReset = z.infer<typeof passwordReset>;

export const addressInput = z.object({ email });

/** `next` is the page that the person was headed for. */
export const resetRequest = addressInput.extend({ next: text(2000).optional() });
export type ResetRequest = z.infer<typeof resetRequest>;
export const resetLink = linkInput.extend({ back: z.string().optional() });
export type ResetLink = z.infer<typeof resetLink>;

export const mailedInvitation = invitationInput.extend({ email: email.optional() });
export type MailedInvitation = z.infer<typeof mailedInvitation>;

/** Returns the first valid name among the candidates, for a person who was not asked for one. */
export function nameFrom(...candidates: unknown[]): string {
  return candidates.map((candidate) => personName.safeParse(candidate).data).find(Boolean) ?? "New member";
}
