import { resolve } from "node:path";
import type { Command } from "commander";
import { createFounder, founderInput, resetInput, resetPassword } from "../server/accounts/operator-accounts";
import { createAppFor, operatorAppInput } from "../server/apps/operator-apps";
import { addSigningKey } from "../server/documents/signing-keys";
import { removeRoom, unlistRoom } from "../server/owner/operator-rooms";
import { backUp } from "../server/platform/backup/back-up";
import { restore } from "../server/platform/backup/restore";
import { readConfig } from "../server/platform/config";
import { printResult } from "./print-result";
import { printJson } from "./terminal";

const ROOM = "the room's id, its watch id, or any of its URLs";

export function addAdminCommands(program: Command): void {
  const admin = program
    .command("admin")
    .description("the operator's tasks; on the embedded database, stop the server first");

  admin
    .command("create-user")
    .description("make an account that owns a new organization, and a token with every scope")
    .requiredOption("--email <address>", "the address to sign in with")
    .requiredOption("--org <name>", "the organization's name")
    .option("--name <name>", "the person's name (default: the address up to its @)")
    .action((options: unknown) => {
      const input = founderInput.parse(options);
      return printResult(async (services) => {
        const { password, token, organizationId } = await createFounder(services, input);
        return { password, token, organization_id: organizationId };
      });
    });

  admin
    .command("create-app")
    .description("make an app on the server's model, and a key with both scopes")
    .requiredOption("--email <address>", "the account that the app's model use is charged to")
    .requiredOption("--name <name>", "the app's name")
    .action((options: unknown) => {
      const input = operatorAppInput.parse(options);
      return printResult((services) => createAppFor(services, input));
    });

  admin
    .command("reset-password")
    .description("give an account a new password, and sign it out everywhere")
    .requiredOption("--email <address>", "the account's address")
    .action((options: unknown) => {
      const input = resetInput.parse(options);
      return printResult((services) => resetPassword(services, input));
    });

  admin
    .command("unlist-room")
    .description("take a room out of the lobby")
    .argument("<room>", ROOM)
    .action((room: string) =>
      printResult(async (services) => ({ room_id: await unlistRoom(services, room), listed: false })),
    );

  admin
    .command("delete-room")
    .description("erase a room for good")
    .argument("<room>", ROOM)
    .action((room: string) =>
      printResult(async (services) => ({ room_id: await removeRoom(services, room), deleted: true })),
    );

  admin
    .command("rotate-signing-key")
    .description("sign certificates with a new key from now on; those of the old keys still verify")
    .action(() => printResult(async ({ db, keyring }) => ({ kid: (await addSigningKey(db.prisma, keyring)).kid })));

  admin
    .command("backup")
    .description("write one snapshot of the database to a file")
    .argument("<file>", "where to write it, such as parlour.backup.gz")
    .action(async (file: string) =>
      printJson({ file: resolve(file), rows: await backUp(readConfig(process.env), file) }),
    );

  admin
    .command("restore")
    .description("load a backup of either kind of database into an empty one")
    .argument("<file>", "the backup")
    .action(async (file: string) => printJson({ rows: await restore(readConfig(process.env), file) }));
}
