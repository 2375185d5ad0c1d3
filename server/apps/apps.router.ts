import { z } from "zod";
import { organizationRef } from "../accounts/organizations/organization.inputs";
import { router, signedIn } from "../room/trpc";
import { accessApp } from "./app-access";
import { createKey, listKeys, revokeKey } from "./app-keys";
import { setModel } from "./app-model";
import { appSettingsInput, keyInput, keyRef, modelInput, newAppInput } from "./app.types";
import { retriable } from "./hosted-requests.types";
import { usageByDay } from "./ledger";
import { createApp, deleteApp, describeApp, listApps, updateApp } from "./manage-apps";
import { testConnection } from "./test-connection";

const namingApp = signedIn.input(z.object({ appId: z.string() }));
const asMember = namingApp.use(async ({ ctx, input, next }) =>
  next({ ctx: { app: await accessApp(ctx, input.appId, "rooms:read") } }),
);
const asAdmin = namingApp.use(async ({ ctx, input, next }) =>
  next({ ctx: { app: await accessApp(ctx, input.appId, "rooms:write") } }),
);

/** These need a signed-in person: an app's key cannot make keys, or change the model or the budget. */
export const appsRouter = router({
  list: signedIn.input(organizationRef).query(({ ctx, input }) => listApps(ctx, input.organizationId)),
  create: signedIn.input(newAppInput.extend(retriable.shape)).mutation(({ ctx, input }) => createApp(ctx, input)),
  get: asMember.query(({ ctx }) => describeApp(ctx)),
  usage: asMember.query(({ ctx }) => usageByDay(ctx.services.db.prisma, ctx.app.id)),
  update: asAdmin.input(appSettingsInput).mutation(({ ctx, input }) => updateApp(ctx, input)),
  delete: asAdmin.mutation(({ ctx }) => deleteApp(ctx)),
  setModel: asAdmin.input(modelInput).mutation(({ ctx, input }) => setModel(ctx, input.model)),
  testModel: asAdmin.input(modelInput).mutation(({ ctx, input, signal }) => testConnection(ctx, input.model, signal)),
  keys: router({
    list: asMember.query(({ ctx }) => listKeys(ctx)),
    create: asAdmin.input(keyInput.extend(retriable.shape)).mutation(({ ctx, input }) => createKey(ctx, input)),
    revoke: asAdmin.input(keyRef).mutation(({ ctx, input }) => revokeKey(ctx, input.keyId)),
  }),
});
