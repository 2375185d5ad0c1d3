import { z } from "zod";
import { speakerName } from "../../platform/speaker-name";
import type { Participant } from "../room-state";

// Who signs for a seat: what its person declared, and the address that the server checked.

const DETAIL_CHARACTERS = 120;

const detail = speakerName(DETAIL_CHARACTERS).trim();

export const personDetails = z.strictObject({
  name: detail.describe("The person's full name."),
  title: detail.nullish(),
  organization: detail.nullish(),
});
export type PersonDetails = z.infer<typeof personDetails>;

export const whoSigns = z.object({
  /** The server checked that the seat's person reads mail at this address. */
  confirmedEmail: z.string().optional(),
  /** Nobody checked these. `by` is `person`, or `app` where an app declared them for its side. */
  declared: z
    .object({ name: z.string(), title: z.string().optional(), organization: z.string().optional(), by: z.string() })
    .optional(),
});
export type WhoSigns = z.infer<typeof whoSigns>;

export const signingPeople = z
  .strictObject({
    own: whoSigns,
    others: z.array(whoSigns.extend({ id: z.uuid(), name: z.string() })),
  })
  .describe("Who signs for each seat. The server checked `confirmedEmail`, and nobody checked `declared`.");
export type SigningPeople = z.infer<typeof signingPeople>;

/** A seat has these columns, and each approval has them as they stood when it was given. */
export type PersonColumns = Pick<Participant, "email" | "declared">;

/** The value of the column `declared`. */
export function declaredColumn({ name, title, organization }: PersonDetails, by: "person" | "app"): string {
  return JSON.stringify({ name, title: title ?? undefined, organization: organization ?? undefined, by });
}

export function whoSignsOf({ email, declared }: PersonColumns): WhoSigns {
  return {
    confirmedEmail: email ?? undefined,
    declared: declared === null ? undefined : whoSigns.shape.declared.parse(JSON.parse(declared)),
  };
}

export const namesPerson = ({ email, declared }: PersonColumns): boolean => email !== null || declared !== null;
