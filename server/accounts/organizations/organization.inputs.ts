import { z } from "zod";
import { speakerName } from "../../platform/speaker-name";
import { text, wholeNumber } from "../../platform/validation";
import { AUDIT_KINDS } from "./audit-kinds";
import { ORGANIZATION_LIMITS as LIMITS } from "./limits";
import { ROLES, SCOPES } from "./roles";

const id = z.guid().toLowerCase();
const label = speakerName(LIMITS.labelCharacters).trim();
const role = z.enum(ROLES);
/** The same key with the same input is answered from the first reply. */
const retried = { idempotencyKey: text(128).optional() };

export const nameInput = z.object({ name: label });
export const newOrganizationInput = nameInput.extend({ membersOnly: z.boolean().optional(), ...retried });
export type NewOrganizationInput = z.infer<typeof newOrganizationInput>;
export const organizationRef = z.object({ organizationId: id });
export const renameInput = organizationRef.extend(nameInput.shape);

export const accessInput = organizationRef.extend({ membersOnly: z.boolean() });
export type AccessInput = z.infer<typeof accessInput>;

export const retentionInput = organizationRef
  .extend({ windowDays: wholeNumber(1, LIMITS.windowDays).nullable(), keepsRooms: z.boolean() })
  .refine(({ windowDays, keepsRooms }) => !keepsRooms || windowDays === null, {
    path: ["windowDays"],
    error: "must be null when rooms are kept for good",
  });
export type RetentionInput = z.infer<typeof retentionInput>;

export const memberRef = organizationRef.extend({ userId: id });
export type MemberRef = z.infer<typeof memberRef>;
export const roleInput = memberRef.extend({ role });
export type RoleInput = z.infer<typeof roleInput>;

export const invitationNote = label;
export const invitationInput = organizationRef.extend({ role, note: label.optional(), ...retried });
export type InvitationInput = z.infer<typeof invitationInput>;
export const invitationRef = organizationRef.extend({ invitationId: id });
export type InvitationRef = z.infer<typeof invitationRef>;
export const invitationToken = z.object({ token: z.string() });

export const tokenInput = organizationRef.extend({
  name: label,
  scopes: z.array(z.enum(SCOPES)).min(1, "must name at least one scope"),
  expiresInDays: wholeNumber(1, LIMITS.tokenDays).nullable(),
  ...retried,
});
export type TokenInput = z.infer<typeof tokenInput>;
export const tokenRef = organizationRef.extend({ tokenId: id });
export type TokenRef = z.infer<typeof tokenRef>;

export const auditInput = organizationRef.extend({
  kind: z.enum(AUDIT_KINDS).optional(),
  /** The `nextCursor` of the page before. */
  cursor: wholeNumber(1, 2 ** 31 - 1).optional(),
});
export type AuditInput = z.infer<typeof auditInput>;
