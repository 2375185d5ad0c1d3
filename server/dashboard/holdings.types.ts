import { z } from "zod";
import { memberRef } from "../accounts/organizations/organization.inputs";

/**
 * What outlasts a membership unless it is ended. `links` are the open rooms that the person made or took part in,
 * and `otherLinks` the rest, whose links they may have copied from the dashboard. `guests` are the seats that were
 * taken with their invitations: others' as a rule, but they may have used one themselves.
 */
export const HOLDINGS = ["links", "otherLinks", "seats", "guests", "webhooks", "keys"] as const;
export type Holding = (typeof HOLDINGS)[number];

export const USUALLY_ENDED: Holding[] = ["links", "seats", "webhooks", "keys"];

export const removalInput = memberRef.extend({ end: z.array(z.enum(HOLDINGS)).default(USUALLY_ENDED) });
export type RemovalInput = z.infer<typeof removalInput>;

export type Holdings = Record<Holding, { count: number; firstNames: string[] }>;
