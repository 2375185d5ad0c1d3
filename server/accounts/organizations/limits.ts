/** Pages import these too, so this file imports nothing. */
export const ORGANIZATION_LIMITS = {
  organizationsPerPerson: 20,
  tokensPerMember: 50,
  openInvitations: 100,
  invitationDays: 7,
  tokenDays: 3650,
  windowDays: 365,
  labelCharacters: 80,
  auditPageEntries: 50,
} as const;
