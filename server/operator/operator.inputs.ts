import { z } from "zod";
import { email, personName } from "../accounts/account.inputs";
import { nameInput } from "../accounts/organizations/organization.inputs";
import { text } from "../platform/validation";

// The page's forms use these too.

export const founderInput = z.object({ email, org: nameInput.shape.name, name: personName.optional() });
export const operatorAppInput = z.object({ email, ...nameInput.shape });
export const roomInput = z.object({ room: text(2000) });

export const accountRef = z
  .object({ email: email.optional(), id: z.guid("must be an account's id").toLowerCase().optional() })
  .refine((ref) => !ref.email !== !ref.id, { path: ["email"], error: "or `id` must name the account, and not both" });
