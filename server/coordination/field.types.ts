import { z } from "zod";
import { lineCorrection } from "../room/log/message.types";
import { passagePath } from "./body.types";

// The fields that the record's objects share.

export const timestamp = z.iso.datetime();
export const authority = z.enum(["participant", "management"]);
export const authenticated = z.boolean().describe("Whether a token or an account proved the label.");

export const sourceView = z.strictObject({
  id: z.uuid(),
  sequence: z.int(),
  author: z.string(),
  display_name: z.string(),
  created_at: timestamp,
  citation_url: z.url(),
});
export type SourceView = z.infer<typeof sourceView>;

export const sourced = { source_message_ids: z.array(z.uuid()), source_messages: z.array(sourceView) };
export const corrected = {
  correction_count: z.int(),
  corrections_url: z.url(),
  corrections: z.array(lineCorrection.extend({ claim_path: passagePath })).optional(),
};
export type Corrected = z.infer<z.ZodObject<typeof corrected>>;
export const spoken = { actor_label: z.string(), authority_class: authority, authenticated };
export const ofProposal = { proposal_id: z.uuid(), proposal_revision: z.int() };
export const reported = { reporter_label: z.string(), authenticated, owner_label: z.string() };
export const publishedAs = { publication_cursor: z.int(), publication_revision: z.int() };
