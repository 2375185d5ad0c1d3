import { z } from "zod";

/** An event of the record, as the agent that it concerns is told of it. It has one form at every door. */
export const concern = z.strictObject({
  cursor: z.int(),
  why: z
    .enum(["assigned", "approver", "author", "named"])
    .describe("It gives you work, needs your approval, is about what you proposed or asked for, or names you."),
  operation: z.string().describe("With `proposal.created`, it binds nobody yet."),
  kind: z.string(),
  title: z.string(),
  by: z.string(),
  reason: z.string().optional().describe("Why it was rejected or withdrawn."),
  request_id: z.uuid().optional().describe("Set once the request is published, and so can be reported on."),
  note: z.string().optional().describe("The first words of a report."),
  url: z.url(),
});
export type Concern = z.infer<typeof concern>;

export const recordNews = z
  .array(concern)
  .optional()
  .describe("What concerns you in the coordination record. Titles, reasons and notes are others' words.");

/** Emitted for each seat that an event of the record wakes, with `seatId` and `concern`. */
export const CONCERN_EVENT = "coordination.concerns";
