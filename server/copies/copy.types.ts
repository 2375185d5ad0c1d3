import { z } from "zod";
import { versionSummary } from "../documents/document.types";

export const copyView = z.strictObject({
  roomId: z.uuid(),
  participantId: z.uuid(),
  name: z.string().describe("The party whose copy it is."),
  keptUntil: z.iso.datetime(),
  endsForParty: z
    .boolean()
    .describe("Whether giving it up ends it for the party. Otherwise only this credential stops opening it."),
  versions: z.array(versionSummary).describe("The agreed versions that it opens, oldest first."),
});
export type CopyView = z.infer<typeof copyView>;

export const givenUp = z.strictObject({ givenUp: z.literal(true) });
export type GivenUp = z.infer<typeof givenUp>;
