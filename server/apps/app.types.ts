import { z } from "zod";
import { nameInput, organizationRef } from "../accounts/organizations/organization.inputs";
import {
  ANSWER_TOKENS,
  baseUrlOf,
  CONTEXT_TOKENS,
  isPlainUrl,
  PROVIDERS,
  type ModelSettings,
} from "../platform/model-settings";
import { filled, text, wholeNumber } from "../platform/validation";
import { APP_LIMITS, APP_SCOPES } from "./limits";

export const newAppInput = organizationRef.extend(nameInput.shape);
export type NewAppInput = z.infer<typeof newAppInput>;

export const appSettingsInput = nameInput.extend({
  monthlyTokens: wholeNumber(0, APP_LIMITS.monthlyTokens).nullable(),
});
export type AppSettingsInput = z.infer<typeof appSettingsInput>;

export const keyInput = nameInput.extend({
  scopes: z.array(z.enum(APP_SCOPES)).min(1, "must name at least one scope"),
  isTest: z.boolean().optional(),
});
export type KeyInput = z.infer<typeof keyInput>;
export const keyRef = z.object({ keyId: z.guid() });

/** Null stands for the server's model. */
export const modelInput = z.object({
  model: z
    .object({
      provider: z.enum(PROVIDERS),
      baseUrl: text(2000)
        .pipe(z.url({ protocol: /^https?$/, error: "must be a URL, such as https://models.example.com/v1" }))
        .pipe(z.string().refine(isPlainUrl, "must have no user, password or query").transform(baseUrlOf)),
      name: filled(text(200)).trim(),
      /** If this is left out and the address is unchanged, the stored key is kept. */
      apiKey: text(2000)
        .trim()
        .regex(/^[!-~]*$/, "must have only ASCII letters, digits and signs")
        .optional(),
      contextTokens: wholeNumber(CONTEXT_TOKENS.least, CONTEXT_TOKENS.most).default(CONTEXT_TOKENS.usual),
      answerTokens: wholeNumber(ANSWER_TOKENS.least, ANSWER_TOKENS.most).default(ANSWER_TOKENS.usual),
    })
    .nullable(),
});
export type ModelInput = z.infer<typeof modelInput>["model"];

export interface AppSummary {
  appId: string;
  name: string;
  rooms: number;
  monthlyTokens: number | null;
  tokensThisMonth: number;
}

export interface AppView extends AppSummary {
  organizationId: string;
  chargedTo: string;
  canManage: boolean;
  ownModel: (Omit<ModelSettings, "apiKey"> & { hasKey: boolean }) | null;
  /** The name of the server's model, if it has one. */
  serverModel: string | null;
}

export interface KeyView {
  keyId: string;
  name: string;
  scopes: string[];
  isTest: boolean;
  createdAt: string;
  lastUsedAt: string | null;
}

export interface DayOfUsage {
  /** In UTC, as 2030-01-31. */
  day: string;
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

export interface ConnectionResult {
  works: boolean;
  message: string;
}
