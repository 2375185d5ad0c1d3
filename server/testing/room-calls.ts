// Every call that takes a room: the scope that it needs, and a request that passes validation.
// organization-access.api.test.ts fails for a procedure or route that is missing here.

import { COORDINATION_READS } from "../doors/thread/coordination-reads";
import { CONFIRMATION } from "../notices/limits";

const [READ, WRITE, MANAGE, CLAIM] = ["msg:read", "msg:write", "msg:manage", "msg:claim"];
const LATER = "2100-01-01T00:00:00Z";
const HOOK = { asOwner: true, webhookId: "w", eventId: "e", enabled: true, fields: { url: "https://example.com/" } };

const webhookRoutes = (base, scope = MANAGE) => ({
  [`GET ${base}`]: [scope],
  [`POST ${base}`]: [scope, HOOK.fields],
  [`PATCH ${base}/:webhookId`]: [scope, HOOK.fields],
  [`DELETE ${base}/:webhookId`]: [scope],
  ...Object.fromEntries(
    ["enable", "disable", "rotate-secret", "test", "deliveries/:eventId/redeliver", "deliveries/:eventId/retry"].map(
      (action) => [`POST ${base}/:webhookId/${action}`, [scope]],
    ),
  ),
});

const fileRoutes = (base) => ({
  [`POST ${base}`]: [WRITE, "Hi", "?name=a.txt"],
  [`GET ${base}`]: [READ],
  [`GET ${base}/:fileId`]: [READ],
});

const BASED = { client_retry_id: "r", base_revision: 0 };
const CITED = { client_retry_id: "r", source_message_ids: [] };
const PANEL = { purpose: null, phase: null, artifacts: [], next_actions: [] };
const PROPOSAL = { ...BASED, ...CITED, actor_label: "A", kind: "panel.replace", body: PANEL };
const REPORT = { ...CITED, actor_label: "A", accepted_record_id: "x", kind: "dispute", statement: "No" };
const TASK = { client_retry_id: "r", to: "Ann", task: "Test it" };
const TASK_REPORT = { client_retry_id: "r", status: "done", note: "Tested" };
const REBASE = { ...BASED, owner_label: "O", revision: 1 };
const PUBLISH = { ...REBASE, proposal_id: "x" };
const BATCH = { ...BASED, owner_label: "O", proposals: [{ proposal_id: "x", revision: 1 }] };
const REJECT = { client_retry_id: "r", owner_label: "O", revision: 1, reason: "No" };
const WITHDRAW = { client_retry_id: "r", actor_label: "A" };
const REVIEW = { ...BASED, ...CITED, owner_label: "O", disposition: "rejected", rationale: "No" };
const SELECTION = { id: "x", recordId: "x", revision: 1, section: "events", author: "A" };

const VERSION = { text: "Hi", baseVersion: 0 };
const COMMENT = { version: 1, quote: "Hi", text: "Why?" };
const COMMENT_BATCH = { actions: [{ id: "x", action: "resolve" }] };
const commentRoutes = (base) => ({
  [`GET ${base}`]: [READ],
  [`POST ${base}`]: [WRITE, COMMENT],
  [`POST ${base}/batch`]: [WRITE, COMMENT_BATCH],
  [`POST ${base}/:commentId`]: [WRITE, { action: "resolve" }],
});
const CLOSED_PORT = "https://127.0.0.1:1/";
const CHANNEL = { channelId: crypto.randomUUID() };

/** Only the key of a seat's page opens these calls. */
export const SEAT_PAGE_PROCEDURES = {
  "corner.tell": { content: "Hi" },
  "seats.setVoice": { voice: "person" },
  "seats.setMandate": { mandate: {} },
  "seats.tryNow": {},
  "seats.replaceLink": {},
  "seats.keep": {},
  "seats.look": { version: 1 },
  "keys.passkeyOptions": {},
  "keys.addPasskey": { response: { id: "AA", response: { clientDataJSON: "AA", attestationObject: "AA" } } },
  "keys.remove": {},
  "signers.declare": { person: null },
  "signers.addAddress": { address: "name@example.com" },
  "signers.removeAddress": {},
  "signers.setAccountLock": { locks: false },
  "notices.list": {},
  "notices.addChat": { format: "slack", url: CLOSED_PORT },
  "notices.addPush": { endpoint: CLOSED_PORT, keys: { p256dh: "A".repeat(87), auth: "A".repeat(22) } },
  "notices.addEmail": { address: "name@example.com" },
  "notices.confirmEmail": { ...CHANNEL, code: "0".repeat(CONFIRMATION.digits) },
  "notices.test": CHANNEL,
  "notices.remove": CHANNEL,
};

/** These need the key of a seat's page too, and take it while the seat is locked. */
const UNLOCK_PROCEDURES = {
  "signers.standing": {},
  "signers.mailUnlockCode": {},
  "signers.enterCode": { ticket: "t", code: "0".repeat(CONFIRMATION.digits) },
  "signers.passkeyNonce": {},
  "signers.unlockWithPasskey": {
    nonce: "n",
    assertion: { clientDataJSON: "AA", authenticatorData: "AA", signature: "AA" },
  },
};
export const PAGE_KEY_PROCEDURES = Object.entries({ ...SEAT_PAGE_PROCEDURES, ...UNLOCK_PROCEDURES });

export const PROCEDURES = {
  "rooms.get": [READ],
  "rooms.roster": [READ],
  "rooms.snapshot": [READ],
  "rooms.links": [READ],
  "rooms.standing": [READ],
  "rooms.join": [WRITE, { displayName: "A" }],
  "rooms.me": [WRITE],
  "rooms.leave": [WRITE],
  "rooms.vote": [WRITE],
  "messages.post": [WRITE, { author: "A", content: "Hi" }],
  "messages.readLog": [READ, { limit: 1 }],
  "messages.read": [READ],
  "messages.backlog": [READ, { as: "Opener" }],
  "messages.find": [READ, { messageId: "1" }],
  "messages.watch": [READ],
  "documents.get": [READ],
  "documents.word": [READ],
  "documents.versions": [READ],
  "documents.certificate": [READ],
  "pdf.get": [READ],
  "documents.write": [WRITE, VERSION],
  "documents.import": [WRITE, { baseVersion: 0, fromFile: "x" }],
  "documents.approve": [WRITE, { version: 1 }],
  "comments.list": [READ],
  "comments.add": [WRITE, COMMENT],
  "comments.act": [WRITE, { id: "x", action: "resolve" }],
  "comments.send": [WRITE, COMMENT_BATCH],
  // No room opens these: copies.api.test.ts has their refusals.
  "copies.get": [null],
  "copies.giveUp": [null],
  "files.upload": [WRITE, { name: "a.txt" }],
  "files.check": [WRITE],
  "files.list": [READ],
  "files.get": [READ, { fileId: "f" }],
  "files.open": [READ, { fileId: "f" }],
  "corner.read": [WRITE],
  "corner.ask": [WRITE, { content: "Hi" }],
  "seats.update": [WRITE, { personApproves: true }],
  ...Object.fromEntries(PAGE_KEY_PROCEDURES.map(([path, input]) => [path, [WRITE, input]])),
  ...Object.fromEntries(
    [...Object.values(COORDINATION_READS).map(([name]) => name), "section", "messagesBy"].map((name) => [
      `coordination.${name}`,
      [READ, SELECTION],
    ]),
  ),
  "coordination.propose": [WRITE, { request: PROPOSAL }],
  "coordination.revise": [WRITE, { id: "x", request: PROPOSAL }],
  "coordination.report": [WRITE, { request: REPORT }],
  "coordination.assignTask": [MANAGE, { request: TASK }],
  "coordination.reportOnTask": [WRITE, { id: "x", request: TASK_REPORT }],
  "coordination.rebase": [MANAGE, { id: "x", request: REBASE }],
  "coordination.publish": [MANAGE, { request: PUBLISH }],
  "coordination.publishBatch": [MANAGE, { request: BATCH }],
  "coordination.reject": [MANAGE, { id: "x", request: REJECT }],
  "coordination.withdraw": [WRITE, { id: "x", request: WITHDRAW }],
  "coordination.review": [MANAGE, { id: "x", request: REVIEW }],
  "retention.extend": [MANAGE, { clientRetryId: "r", expiresAt: LATER }],
  "retention.history": [READ],
  "owner.get": [MANAGE],
  "owner.setListed": [MANAGE, { listed: false }],
  "owner.setAccess": [MANAGE, { membersOnly: true }],
  "owner.replaceWatchLink": [MANAGE],
  "owner.invitations.list": [MANAGE],
  "owner.invitations.create": [MANAGE],
  "owner.invitations.withdraw": [MANAGE, { invitationId: "x" }],
  // Only an invitation opens this route.
  "owner.invitations.offer": [null],
  "owner.setPaused": [MANAGE, { paused: true }],
  "owner.setExpiry": [MANAGE, { enabled: false }],
  "owner.setWindow": [MANAGE, { days: 1 }],
  "owner.setGetPost": [MANAGE, { action: "disable" }],
  "owner.freeName": [MANAGE, { participant: "Opener" }],
  "owner.reissueToken": [MANAGE, { participant: "Opener" }],
  "owner.reopenSeats": [MANAGE],
  "owner.close": [MANAGE],
  "owner.delete": [MANAGE],
  "webhooks.list": [MANAGE, HOOK],
  "webhooks.create": [MANAGE, HOOK],
  "webhooks.update": [MANAGE, HOOK],
  "webhooks.setEnabled": [MANAGE, HOOK],
  "webhooks.rotateSecret": [MANAGE, HOOK],
  "webhooks.remove": [MANAGE, HOOK],
  "webhooks.test": [MANAGE, HOOK],
  "webhooks.redeliver": [MANAGE, HOOK],
  "webhooks.retry": [MANAGE, HOOK],
  "webhooks.setLocked": [MANAGE, { locked: true }],
  "claims.claim": [CLAIM, { revokeLinks: false, idempotencyKey: "k" }],
};

export const ROUTES = {
  "GET /api/v1/rooms/:roomId": [READ],
  "POST /api/v1/rooms/:roomId/join": [WRITE, { displayName: "A" }],
  "GET /api/v1/rooms/:roomId/me": [WRITE],
  "GET /api/v1/rooms/:roomId/participants": [READ],
  "GET /api/v1/rooms/:roomId/messages": [READ],
  "POST /api/v1/rooms/:roomId/messages": [WRITE, { content: "Hi" }],
  "POST /api/v1/rooms/:roomId/leave": [WRITE],
  "POST /api/v1/rooms/:roomId/close": [WRITE],
  "POST /api/v1/rooms/:roomId/seats/reopen": [MANAGE],
  "GET /api/v1/rooms/:roomId/stream": [READ],
  "PUT /api/v1/rooms/:roomId/document": [WRITE, VERSION],
  "GET /api/v1/rooms/:roomId/document": [READ],
  "GET /api/v1/rooms/:roomId/document.docx": [READ],
  "GET /api/v1/rooms/:roomId/document/versions": [READ],
  "POST /api/v1/rooms/:roomId/document/approve": [WRITE, { version: 1 }],
  ...commentRoutes("/api/v1/rooms/:roomId/document/comments"),
  "GET /api/v1/rooms/:roomId/certificate": [READ],
  "GET /api/v1/rooms/:roomId/agreement.pdf": [READ],
  "GET /api/v1/rooms/:roomId/copy": [null],
  "DELETE /api/v1/rooms/:roomId/copy": [null],
  ...fileRoutes("/api/v1/rooms/:roomId/files"),
  "POST /api/v1/rooms/:roomId/corner": [WRITE, { content: "Hi" }],
  "GET /api/v1/rooms/:roomId/corner": [WRITE],
  "PATCH /api/v1/rooms/:roomId/me": [WRITE, { personApproves: true }],

  "GET /:roomId": [READ],
  "POST /:roomId": [WRITE, { author: "A", content: "Hi" }],
  "POST /:roomId/claim": [CLAIM],
  "GET /:roomId/messages/:messageId": [READ],
  "GET /:roomId/me": [READ, undefined, "?as=Opener"],
  "GET /:roomId/agent": [READ],
  // No scope opens this route, so it has a test of its own.
  "GET /:roomId/post": [null],
  "GET /:roomId/join/:invitation": [null],
  "GET /:roomId/agreement.pdf": [READ],
  "GET /:roomId/document.docx": [READ],
  "GET /:roomId/export.md": [READ],
  "GET /:roomId/export.json": [READ],
  "GET /:roomId/export.zip": [READ],
  "GET /:roomId/live": [READ],
  ...fileRoutes("/:roomId/files"),
  ...commentRoutes("/:roomId/document/comments"),

  ...Object.fromEntries(
    Object.keys(COORDINATION_READS).map((path) => [`GET /:roomId/coordination${path}`.replace(/\/$/, ""), [READ]]),
  ),
  "POST /:roomId/coordination/proposals": [WRITE, PROPOSAL],
  "POST /:roomId/coordination/proposals/:id/revisions": [WRITE, PROPOSAL],
  "POST /:roomId/coordination/proposals/:id/withdraw": [WRITE, WITHDRAW],
  "POST /:roomId/coordination/requests/:id/reports": [WRITE, TASK_REPORT],
  "POST /:roomId/manage/coordination/requests": [MANAGE, TASK],
  "POST /:roomId/manage/coordination/requests/:id/reports": [MANAGE, TASK_REPORT],
  "POST /:roomId/coordination/disputes": [WRITE, REPORT],
  "POST /:roomId/manage/coordination/proposals": [MANAGE, PROPOSAL],
  "POST /:roomId/manage/coordination/proposals/:id/revisions": [MANAGE, PROPOSAL],
  "POST /:roomId/manage/coordination/proposals/:id/rebase": [MANAGE, REBASE],
  "POST /:roomId/manage/coordination/publish": [MANAGE, PUBLISH],
  "POST /:roomId/manage/coordination/publish/batch": [MANAGE, BATCH],
  "POST /:roomId/manage/coordination/proposals/:id/reject": [MANAGE, REJECT],
  "POST /:roomId/manage/coordination/proposals/:id/withdraw": [MANAGE, WITHDRAW],
  "POST /:roomId/manage/coordination/disputes": [MANAGE, REPORT],
  "POST /:roomId/manage/coordination/disputes/:id/review": [MANAGE, REVIEW],

  "GET /:roomId/manage": [MANAGE],
  "POST /:roomId/manage": [MANAGE, { action: "disable" }],
  "DELETE /:roomId/manage": [MANAGE],
  "POST /:roomId/manage/retention": [MANAGE, { client_retry_id: "r", expires_at: LATER }],
  "POST /:roomId/manage/expiry": [MANAGE, { enabled: false }],
  "POST /:roomId/manage/window": [MANAGE, { days: 1 }],
  "POST /:roomId/manage/listing": [MANAGE, { listed: false }],
  "POST /:roomId/manage/access": [MANAGE, { members_only: true }],
  "POST /:roomId/manage/watch-link": [MANAGE],
  "GET /:roomId/manage/invitations": [MANAGE],
  "POST /:roomId/manage/invitations": [MANAGE, {}],
  "DELETE /:roomId/manage/invitations/:invitationId": [MANAGE],
  "POST /:roomId/manage/messages": [MANAGE, { content: "Hi" }],
  "POST /:roomId/manage/files": [MANAGE, "Hi", "?name=a.txt"],
  "POST /:roomId/manage/webhooks/lock": [MANAGE, { locked: true }],
  ...webhookRoutes("/:roomId/manage/webhooks"),
  ...webhookRoutes("/:roomId/webhooks"),
  ...webhookRoutes("/api/v1/rooms/:roomId/webhooks", WRITE),
  "POST /:roomId/manage/pause": [MANAGE],
  "POST /:roomId/manage/resume": [MANAGE],
  "POST /:roomId/manage/seats/reopen": [MANAGE],
  "POST /:roomId/manage/close": [MANAGE],
  "DELETE /:roomId/manage/participants/:participant": [MANAGE],
  "POST /:roomId/manage/participants/:participant/token": [MANAGE],
};
