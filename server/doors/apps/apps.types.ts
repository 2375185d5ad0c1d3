import { z } from "zod";

export const errorReply = z.strictObject({
  error: z.strictObject({
    code: z.string(),
    message: z.string(),
    hint: z.string(),
    field: z.string().optional(),
    retry_after_seconds: z.int().optional(),
    current_version: z.int().optional(),
  }),
});
export type ErrorReply = z.infer<typeof errorReply>;
