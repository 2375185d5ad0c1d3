import { z } from "zod";

export const refusalDetails = z.strictObject({
  field: z.string().optional(),
  retryAfterSeconds: z.int().optional(),
  latestSeq: z.int().optional(),
  reviewAfter: z.int().optional(),
  currentRevision: z.int().optional(),
  submittedBaseRevision: z.int().optional(),
  currentVersion: z.int().optional(),
  takenAt: z.iso.datetime().optional(),
  diff: z.string().optional().describe("What changed since the version that the request named, unless that is long."),
});
export type RefusalDetails = z.infer<typeof refusalDetails>;
