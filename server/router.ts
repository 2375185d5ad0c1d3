import { accountsRouter } from "./accounts/accounts.router";
import { organizationsRouter } from "./accounts/organizations/organizations.router";
import { commentsRouter } from "./agents/comments.router";
import { cornerRouter } from "./agents/corner.router";
import { signingRouter } from "./agents/signing.router";
import { appsRouter } from "./apps/apps.router";
import { hostedRouter } from "./apps/hosted.router";
import { sidePageRouter } from "./apps/side-page.router";
import { claimsRouter } from "./claims/claims.router";
import { importRouter } from "./contracts/import/import.router";
import { wordRouter } from "./contracts/word-out/word.router";
import { coordinationRouter } from "./coordination/coordination.router";
import { copiesRouter, documentReadsRouter, fileReadsRouter } from "./copies/copies.router";
import { dashboardRouter } from "./dashboard/dashboard.router";
import { membersRouter } from "./dashboard/members.router";
import { documentsRouter } from "./documents/documents.router";
import { newRoomsRouter } from "./documents/new-rooms.router";
import { domainsRouter } from "./domains/domains.router";
import { filesRouter } from "./files/files.router";
import { keysRouter } from "./keys/keys.router";
import { messagesRouter, myPlaceRouter } from "./news/messages.router";
import { noticesRouter } from "./notices/notices.router";
import { operatorRouter } from "./operator/operator.router";
import { accessRouter } from "./owner/access.router";
import { ownerRouter } from "./owner/owner.router";
import { pdfRouter } from "./pdf/pdf.router";
import { checkHealth } from "./platform/health";
import { retentionRouter } from "./retention/retention.router";
import { roomsRouter } from "./room/rooms.router";
import { createCallerFactory, mergeRouters, procedure, router, type CallContext } from "./room/trpc";
import { screenRouter } from "./screen/screen.router";
import { joinRouter, seatsRouter } from "./seats/seats.router";
import { signersRouter } from "./signers/signers.router";
import { webhooksRouter } from "./webhooks/webhooks.router";

export const appRouter = router({
  rooms: mergeRouters(roomsRouter, newRoomsRouter, joinRouter, myPlaceRouter),
  messages: messagesRouter,
  documents: mergeRouters(documentsRouter, signingRouter, documentReadsRouter, wordRouter, importRouter),
  files: mergeRouters(filesRouter, fileReadsRouter),
  comments: commentsRouter,
  copies: copiesRouter,
  pdf: pdfRouter,
  seats: seatsRouter,
  keys: keysRouter,
  signers: signersRouter,
  corner: cornerRouter,
  coordination: coordinationRouter,
  retention: retentionRouter,
  owner: mergeRouters(ownerRouter, accessRouter),
  webhooks: webhooksRouter,
  notices: noticesRouter,
  accounts: accountsRouter,
  organizations: mergeRouters(organizationsRouter, membersRouter),
  domains: domainsRouter,
  claims: claimsRouter,
  dashboard: dashboardRouter,
  apps: appsRouter,
  hosted: hostedRouter,
  sidePage: sidePageRouter,
  screen: screenRouter,
  operator: operatorRouter,
  health: procedure.query(({ ctx }) => checkHealth(ctx.services.db)),
});
export type AppRouter = typeof appRouter;

export type Caller = ReturnType<AppRouter["createCaller"]>;

const callerFactory = createCallerFactory(appRouter);

export function createCaller(ctx: CallContext, signal?: AbortSignal): Caller {
  return callerFactory(() => ({ ...ctx }), { signal });
}
