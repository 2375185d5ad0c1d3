import { OPERATOR } from "../accounts/organizations/audit";
import { lockOrganization } from "../accounts/organizations/change-organization";
import { Refusal } from "../platform/refusal";
import type { Uses } from "../room/services";
import { issueKey } from "./app-keys";
import { APP_SCOPES } from "./limits";
import { addApp } from "./manage-apps";

/** Creates an app and its key, in the most recently chosen organization where the person is an admin or an owner. */
export function createAppFor(
  { db, keyring }: Uses<"db" | "keyring">,
  { email, name }: { email: string; name: string },
): Promise<{ key: string }> {
  return db.prisma.$transaction(async (tx) => {
    // Addresses are unique only among accounts with a password.
    const users = await tx.user.findMany({ where: { email } });
    const user = users.length === 1 ? users[0] : users.find(({ passwordHash }) => passwordHash);
    if (!user) {
      throw new Refusal(
        "account_not_found",
        `No one account has the address ${email}. \`admin create-user\` makes one.`,
      );
    }
    const membership = await tx.membership.findFirst({
      where: { userId: user.id, role: { not: "member" } },
      orderBy: { chosenAt: "desc" },
    });
    if (!membership) throw new Refusal("role_too_low", `${email} is not an admin or an owner of any organization.`);
    const { organizationId } = membership;
    await lockOrganization(tx, organizationId);
    const { appId } = await addApp(tx, { organizationId, name, creatorId: user.id, actor: OPERATOR });
    const { key } = await issueKey(tx, keyring, appId, { name: "Command line", scopes: [...APP_SCOPES] });
    return { key };
  });
}
