import { recordAudit } from "../accounts/organizations/audit";
import { requireAccount, requireRole, requireScope } from "../accounts/organizations/permissions";
import type { DocumentRef } from "../documents/document.inputs";
import type { Copy } from "../platform/database/generated/client";
import { Refusal } from "../platform/refusal";
import { isUuid } from "../platform/validation";
import { visitorOf } from "../room/access/access";
import { isLockedFor } from "../room/access/seat-locks";
import type { Context } from "../room/trpc";
import type { CopyView, GivenUp } from "./copy.types";
import { eraseCopies } from "./erase-copies";
import { findCopies, findCopiesWhere, keepIfExpired, openToAccount, stillKept } from "./find-copies";
import { versionsIn, keptSummaries } from "./read-copy";

const SHOWN_COPIES = 100;

const copyNotFound = (): Refusal => new Refusal("copy_not_found", "No copy of an agreement is kept for you here.");

async function viewOf(context: Context, copies: Copy[]): Promise<CopyView> {
  const [first] = copies;
  if (!first) throw copyNotFound();
  const { roomId, participantId, name, endsForParty } = first;
  const held = versionsIn(first, copies);
  const versions = await keptSummaries(context, held);
  return { roomId, participantId, name, keptUntil: held.keptUntil, endsForParty, versions };
}

export async function describeCopy(context: Context, ref: DocumentRef): Promise<CopyView> {
  return viewOf(context, await findCopies(context, ref));
}

/** Opens a copy by key alone, because the address of a seat's page has no room id. */
export async function openCopy(context: Context, key = context.token): Promise<CopyView> {
  if (!key) throw copyNotFound();
  const { services } = context;
  const secretHash = services.keyring.hash(key);
  const seat = await services.db.prisma.participant.findUnique({ where: { seatKeyHash: secretHash } });
  if (seat) await keepIfExpired(services, seat.roomId);
  return viewOf(context, await findCopiesWhere(services.db.prisma, { secretHash }));
}

/** Gives up the copies that the caller's secret opens. An organization's copy is given up in the dashboard. */
export async function giveUpCopy(context: Context, ref: DocumentRef): Promise<GivenUp> {
  const copies = (await findCopies(context, ref)).filter(({ secretHash }) => secretHash);
  if (!copies[0]) throw copyNotFound();
  const { roomId } = copies[0];
  const visitor = visitorOf(context, { roomId });
  if (copies.some(({ participantId, locks }) => isLockedFor(visitor, participantId, locks))) {
    const message =
      "This seat was locked, so its link alone cannot give up its copy. Use the browser that unlocked it, its account, or the link that /find-seat mails.";
    throw new Refusal("seat_locked", message);
  }
  const ended = copies.map(({ id, participantId, endsForParty }) => (endsForParty ? { participantId } : { id }));
  await context.services.db.prisma.$transaction((tx) => eraseCopies(tx, roomId, { OR: ended }));
  return { givenUp: true };
}

/** The copies of seats that were held for an organization, longest kept first. */
export async function listOrganizationsCopies(context: Context, organizationId: string): Promise<CopyView[]> {
  const account = requireAccount(context.account);
  requireScope(account, organizationId, "msg:read");
  const copies = await context.services.db.prisma.copy.findMany({
    where: { ...stillKept(), organizationId, ...openToAccount(account) },
    orderBy: { keptUntil: "desc" },
    take: SHOWN_COPIES,
  });
  return Promise.all(copies.map((copy) => viewOf(context, [copy])));
}

export async function giveUpOrganizationsCopy(
  context: Context,
  { organizationId, participantId }: { organizationId: string; participantId: string },
): Promise<GivenUp> {
  const actor = requireAccount(context.account);
  requireRole(actor, organizationId, "admin");
  requireScope(actor, organizationId, "msg:manage");
  await context.services.db.prisma.$transaction(async (tx) => {
    const copy = isUuid(participantId) && (await tx.copy.findFirst({ where: { organizationId, participantId } }));
    if (!copy) throw copyNotFound();
    await eraseCopies(tx, copy.roomId, { participantId });
    await recordAudit(tx, { organizationId, actor, action: "organization.copy_given_up", detail: copy.name });
  });
  return { givenUp: true };
}
