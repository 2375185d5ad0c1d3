import { z } from "zod";
import type { Refusal } from "../../platform/refusal";
import { refusalDetails } from "../../platform/refusal-details";

export const errorReply = z.strictObject({
  error: refusalDetails.extend({ code: z.string(), message: z.string(), hint: z.string() }),
});

export function errorReplyOf({ reason, message, hint, details }: Refusal): z.infer<typeof errorReply> {
  return { error: { code: reason, message, hint, ...details } };
}
