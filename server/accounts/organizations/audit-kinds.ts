// Pages import this file too, so it imports nothing.

/** What an entry of the audit log is about. Its action begins with one of these. */
export const AUDIT_KINDS = ["room", "retention", "member", "invitation", "token", "app", "organization"] as const;
export type AuditKind = (typeof AUDIT_KINDS)[number];
