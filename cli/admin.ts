import { resolve } from "node:path";
import type { Command } from "commander";
import type { CommandName } from "../server/operator/commands";
import { backUpTo, restoreFrom, runCommand } from "./run-admin-command";
import { printJson } from "./terminal";

export function addAdminCommands(program: Command): void {
  const admin = program.command("admin").description("the operator's tasks, with the server running or not");

  const add = (name: CommandName, description: string): Command =>
    admin
      .command(name)
      .description(description)
      .action(async function (this: Command) {
        await printJson(await runCommand(name, { ...this.opts(), room: this.args[0] }));
      });
  const addForRoom = (name: CommandName, description: string): Command =>
    add(name, description).argument("<room>", "the room's id, its watch id, or any of its URLs");
  const addForEmail = (name: CommandName, description: string): Command =>
    add(name, description).requiredOption("--email <address>", "the account's address");
  const addForAccount = (name: CommandName, description: string): Command =>
    add(name, description)
      .option("--email <address>", "the account's address")
      .option("--id <id>", "the account's id, where several have one address");

  add("create-user", "make an account that owns a new organization, and a token with every scope")
    .requiredOption("--email <address>", "the address to sign in with")
    .requiredOption("--org <name>", "the organization's name")
    .option("--name <name>", "the person's name (default: the address up to its @)");

  add("create-app", "make an app on the server's model, and a key with both scopes")
    .requiredOption("--email <address>", "the account that the app's model use is charged to")
    .requiredOption("--name <name>", "the app's name");

  addForEmail("reset-password", "give an account a new password, and sign it out everywhere");
  addForEmail("reset-link", "make a link with which an account's owner sets a new password, once");

  addForAccount("grant-admin", "let an account use /admin");
  addForAccount("revoke-admin", "take /admin away from an account");
  addForAccount("suspend-user", "stop an account's sign-ins, access tokens and invitations at once");
  addForAccount("unsuspend-user", "lift a suspension");

  addForRoom("unlist-room", "take a room out of the lobby");
  addForRoom("delete-room", "erase a room and its parties' copies for good, also once the room is gone");
  add("rotate-signing-key", "sign certificates and seal PDFs with new keys from now on; earlier ones still verify");

  admin
    .command("backup")
    .description("write one moment of the database to a file")
    .argument("<file>", "where to write it, such as parlour.backup.gz")
    .option("--force", "replace the file if it exists")
    .action(async (file: string, options: { force?: boolean }) =>
      printJson({ file: resolve(file), rows: await backUpTo(file, options) }),
    );

  admin
    .command("restore")
    .description("load a backup of either kind of database into an empty one")
    .argument("<file>", "the backup")
    .action(async (file: string) => printJson({ rows: await restoreFrom(file) }));
}
