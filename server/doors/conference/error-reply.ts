import { z } from "zod";
import { refusalDetails, type Refusal } from "../../platform/refusal";

export const errorReply = z.strictObject({
  error: refusalDetails.extend({ code: z.string(), message: z.string(), hint: z.string() }),
});

export function errorReplyOf({ reason, message, hint, details }: Refusal): z.infer<typeof errorReply> {
  return { error: { code: reason, message, hint, ...details } };
}
