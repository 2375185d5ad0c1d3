import { z } from "zod";
import { isReservedName, speakerName } from "../platform/names";
import { countCodePoints, storableText, text } from "../platform/validation";
import { SHORTEST_PASSWORD } from "./shortest-password";

export const email = z.string().trim().toLowerCase().max(254).pipe(z.email("must be an e-mail address"));
export const personName = speakerName(60)
  .trim()
  .refine((name) => !isReservedName(name), "is kept for a room's own voices");
const password = text(200);
const newPassword = password.refine(
  (given) => countCodePoints(given) >= SHORTEST_PASSWORD,
  `must have at least ${SHORTEST_PASSWORD} characters`,
);
export const invitation = text(128).optional();

export const identity = z.object({ issuer: storableText, subject: storableText });

export const signUpInput = z.object({ email, name: personName, password: newPassword, invitation });
export type SignUpInput = z.infer<typeof signUpInput>;

export const passwordChange = z.object({ currentPassword: password, newPassword });
export type PasswordChange = z.infer<typeof passwordChange>;

/** The first candidate that will do, for a person who was not asked for a name and can change it later. */
export function nameFrom(...candidates: unknown[]): string {
  return candidates.map((candidate) => personName.safeParse(candidate).data).find(Boolean) ?? "New member";
}
