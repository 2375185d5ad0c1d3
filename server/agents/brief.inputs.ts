import { z } from "zod";
import { filled, text } from "../platform/validation";
import { mandateSchema } from "./bargainer/mandate.inputs";
import { AGENT_LIMITS } from "./limits";

/** The fields that set up a hosted voice, in any kind of room. */
export const briefFields = {
  brief: filled(text(AGENT_LIMITS.briefCharacters)).describe(
    "What you want, and your limits. Only your hosted agent reads it.",
  ),
  secrets: z
    .array(z.union([filled(text(AGENT_LIMITS.secretCharacters)), z.number()], "must be text or a number"))
    .max(AGENT_LIMITS.secrets, `must have at most ${AGENT_LIMITS.secrets} entries`)
    .nullish()
    .describe("Figures or phrases that are held back from the talks and the document."),
  mandate: mandateSchema
    .nullish()
    .describe("Your limits and hopes for the room's terms. Code then chooses the offers, and no model sees it."),
};
