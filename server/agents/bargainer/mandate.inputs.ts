import { z } from "zod";
import { keyed } from "../../room/terms/term.inputs";

const MAX_WEIGHT = 1e12;

const wishSchema = z.strictObject({
  want: z.enum(["low", "high"]).optional(),
  target: z.number().optional(),
  limit: z.number().optional(),
  scores: keyed(z.number().min(0).max(1)).optional(),
  weight: z.number().min(0).max(MAX_WEIGHT).optional(),
});

/** The shape alone. `checkMandate` holds it against a room's terms. */
export const mandateSchema = keyed(wishSchema);

/** What a side wants of one term. */
export type Wish = z.infer<typeof wishSchema>;
