import { recordAudit } from "../accounts/organizations/audit";
import type { Transaction } from "../platform/database/database";
import { once, receiptKey } from "../platform/retries";
import { appNotFound, type AsApp } from "./app-access";
import type { Retriable } from "./hosted-requests.types";

/** Makes changes to one app run one at a time, without blocking its rooms and charges. */
export async function lockApp(tx: Transaction, appId: string): Promise<void> {
  const rows = await tx.$executeRaw`SELECT 1 FROM "App" WHERE id = ${appId}::uuid FOR NO KEY UPDATE`;
  if (rows === 0) throw appNotFound();
}

/** Changes an app's settings, and says so in its organization's audit log. Pass the request if it may be retried. */
export function changeApp<Result>(
  { services, app, account }: AsApp,
  action: string,
  change: (tx: Transaction) => Promise<Result>,
  { idempotencyKey, ...body }: Retriable = {},
): Promise<Result> {
  const { id, organizationId, name } = app;
  return services.db.prisma.$transaction(async (tx) => {
    await lockApp(tx, id);
    const actor = account ?? { name: "The app's key", email: null };
    const receipt = { scope: `app.${action} ${id}`, holder: account?.userId, idempotencyKey, body };
    return once(receiptKey<Result>(services.keyring, tx, receipt), async () => {
      await recordAudit(tx, { organizationId, actor, action: `app.${action}`, detail: name });
      return change(tx);
    });
  });
}
