import { Refusal } from "../../platform/refusal";
import { changeOrganization, type SignedIn } from "./change-organization";
import type { AccessInput, RetentionInput } from "./organization.inputs";

export function renameOrganization(context: SignedIn, organizationId: string, name: string): Promise<void> {
  return changeOrganization(context, { organizationId, least: "owner" }, async ({ tx, audit }) => {
    const where = { id: organizationId, name: { not: name } };
    const { count } = await tx.organization.updateMany({ where, data: { name } });
    if (count > 0) await audit("organization.renamed", name);
  });
}

function describe({ windowDays, keepsRooms }: Omit<RetentionInput, "organizationId">): string {
  if (keepsRooms) return "keep rooms for good";
  return windowDays === null ? "leave rooms as they are" : `${windowDays}-day window`;
}

/** The default applies only to rooms that are made or claimed from now on. */
export function setDefaultRetention(context: SignedIn, { organizationId, ...data }: RetentionInput): Promise<void> {
  return changeOrganization(context, { organizationId, least: "owner" }, async ({ tx, audit }) => {
    const where = { id: organizationId };
    if ((await tx.organization.count({ where: { ...where, ...data } })) > 0) return;
    await tx.organization.updateMany({ where, data });
    await audit("retention.default_set", describe(data));
  });
}

/** Like the default retention, this does not change existing rooms. */
export function setDefaultAccess(context: SignedIn, { organizationId, membersOnly }: AccessInput): Promise<void> {
  return changeOrganization(context, { organizationId, least: "owner" }, async ({ tx, audit }) => {
    const where = { id: organizationId, membersOnly: !membersOnly };
    const { count } = await tx.organization.updateMany({ where, data: { membersOnly } });
    if (count > 0)
      await audit("organization.access_set", membersOnly ? "members-only" : "open to whoever has the link");
  });
}

/** Deletes an organization with its memberships, invitations, tokens and audit log. */
export function deleteOrganization(context: SignedIn, organizationId: string): Promise<void> {
  return changeOrganization(context, { organizationId, least: "owner" }, async ({ tx }) => {
    // The stronger lock waits for any room that is being made or claimed.
    await tx.$executeRaw`SELECT 1 FROM "Organization" WHERE id = ${organizationId}::uuid FOR UPDATE`;
    const rooms = await tx.room.count({ where: { organizationId } });
    if (rooms > 0) {
      throw new Refusal("organization_has_rooms", `The organization still has ${rooms} room${rooms > 1 ? "s" : ""}.`);
    }
    if ((await tx.app.count({ where: { organizationId } })) > 0) {
      throw new Refusal("organization_has_apps", "The organization still has an app.");
    }
    await tx.organization.deleteMany({ where: { id: organizationId } });
  });
}
