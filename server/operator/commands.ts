import { z } from "zod";
import { addressInput } from "../accounts/account.inputs";
import {
  createFounder,
  findAccount,
  issueResetLink,
  resetPassword,
  setOperator,
  setSuspended,
} from "../accounts/operator-accounts";
import { roomMarkOf } from "../accounts/organizations/audit";
import { createAppFor } from "../apps/operator-apps";
import { addSigningKey } from "../documents/signing-keys";
import { retireSealKey } from "../pdf/seal/seal-credentials";
import { findRoomId, removeRoom, unlistRoom } from "../owner/operator-rooms";
import { Refusal } from "../platform/refusal";
import type { Services } from "../room/services";
import { audited, type Operation } from "./audit";
import { accountRef, founderInput, operatorAppInput, roomInput } from "./operator.inputs";

// The operator's commands. The command line, its socket to a running server, and /admin all use these.

interface Command<Schema extends z.ZodType, Result> {
  input: Schema;
  run(operation: Operation, given: unknown): Promise<Result>;
}

/** `subject` names what the command acts on, for the audit log. */
function command<Schema extends z.ZodType, Result extends object>(
  action: string,
  input: Schema,
  subject: (input: z.output<Schema>, services: Services) => Promise<string> | string | null,
  act: (operation: Operation, input: z.output<Schema>) => Promise<Result>,
): Command<Schema, Result> {
  return {
    input,
    async run(operation, given) {
      const parsed = input.parse(given);
      return audited(operation, action, await subject(parsed, operation.services), () => act(operation, parsed));
    },
  };
}

const theAddress = ({ email }: { email: string }): string => email;
const theRoom = async ({ room }: z.infer<typeof roomInput>, services: Services): Promise<string> =>
  `room ${roomMarkOf(await findRoomId(services, room))}`;

function accountCommand<Result extends object>(
  action: string,
  act: (operation: Operation, userId: string) => Promise<void>,
  result: Result,
): Command<typeof accountRef, Result & { user_id: string }> {
  return command(
    action,
    accountRef,
    async (ref, services) => findAccount(services, ref).then(({ id, email }) => email || id),
    async (operation, ref) => {
      const { id } = await findAccount(operation.services, ref);
      await act(operation, id);
      return { user_id: id, ...result };
    },
  );
}

async function suspend({ services, account }: Operation, userId: string): Promise<void> {
  if (userId === account?.userId)
    throw new Refusal("invalid_request", "You cannot suspend your own account, since you could not lift that again.");
  await setSuspended(services, userId, true);
}

export const COMMANDS = {
  "create-user": command("create-user", founderInput, theAddress, async ({ services }, input) => {
    const { password, token, organizationId } = await createFounder(services, input);
    return { password, token, organization_id: organizationId };
  }),
  "create-app": command("create-app", operatorAppInput, theAddress, ({ services }, input) =>
    createAppFor(services, input),
  ),
  "reset-password": command("reset-password", addressInput, theAddress, ({ services, account }, { email }) =>
    resetPassword(services, email, account?.credential.id),
  ),
  "reset-link": command("reset-link", addressInput, theAddress, async ({ services, origin }, { email }) => {
    const { url, expiresAt } = await issueResetLink(services, origin, email);
    return { url, expires_at: expiresAt.toISOString() };
  }),
  "grant-admin": accountCommand("grant-admin", ({ services }, id) => setOperator(services, id, true), { admin: true }),
  "revoke-admin": accountCommand("revoke-admin", ({ services }, id) => setOperator(services, id, false), {
    admin: false,
  }),
  "suspend-user": accountCommand("suspend-user", suspend, { suspended: true }),
  "unsuspend-user": accountCommand("unsuspend-user", ({ services }, id) => setSuspended(services, id, false), {
    suspended: false,
  }),
  "unlist-room": command("unlist-room", roomInput, theRoom, async ({ services }, { room }) => ({
    room_id: await unlistRoom(services, room),
    listed: false,
  })),
  "delete-room": command("delete-room", roomInput, theRoom, async ({ services }, { room }) => ({
    room_id: await removeRoom(services, room),
    deleted: true,
  })),
  "rotate-signing-key": command(
    "rotate-signing-key",
    z.object({}),
    () => null,
    ({ services: { db, keyring } }) =>
      db.prisma.$transaction(async (tx) => {
        await retireSealKey(tx);
        return { kid: (await addSigningKey(tx, keyring)).kid };
      }),
  ),
};

export type CommandName = keyof typeof COMMANDS;
