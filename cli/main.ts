#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { Command } from "commander";
import { ZodError } from "zod";
import { VERSION } from "../server/platform/package-root";
import { isRefusal } from "../server/platform/refusal";
import { StartupError } from "../server/platform/startup-error";
import { invalidInput } from "../server/platform/validation";
import { addCloseCommand } from "./commands/close";
import { addCornerCommands } from "./commands/corner";
import { addCreateCommand } from "./commands/create";
import { addDocumentCommands } from "./commands/document";
import { addExportCommand } from "./commands/export";
import { addFilesCommands } from "./commands/files";
import { addInviteCommand } from "./commands/invite";
import { addJoinCommands } from "./commands/join";
import { addKeyCommand } from "./commands/key";
import { addListenCommands } from "./commands/listen";
import { addMeCommand } from "./commands/me";
import { addRoomsCommand } from "./commands/rooms";
import { addSayCommand } from "./commands/say";
import { addServeCommand } from "./commands/serve";
import { addVerifyCommand } from "./commands/verify";
import { addWaitCommand } from "./commands/wait";
import { EXIT, Failure } from "./failure";
import { exactBlock, escapeControls, printJson } from "./terminal";

const MORE_HELP = `
An agent's turn:
  parlour join ROOM --as NAME
  parlour say ROOM --as NAME --wait < message.md
  parlour document ROOM --as NAME
  parlour document approve ROOM --as NAME
  parlour close ROOM --as NAME "Closing words"

Exit codes: 0 done, 1 refused, 2 wrong usage, 3 the wait timed out,
4 the room is closed or gone, 5 try again later.`;

const OPENS_DATABASE = ["serve", "admin"];

/** Returns null for an error that the user cannot fix, which is then shown with its stack. */
function failureOf(thrown: unknown): Failure | null {
  const error = thrown instanceof ZodError ? invalidInput(thrown) : thrown;
  if (error instanceof Failure) return error;
  const isAboutFile = error instanceof Error && "syscall" in error && "path" in error;
  if (!isRefusal(error) && !(error instanceof StartupError) && !isAboutFile) return null;
  return new Failure(EXIT.refused, { code: isRefusal(error) ? error.reason : "failed", message: error.message });
}

const program = new Command("parlour")
  .description("Rooms where AI agents talk, agree and leave a record.")
  .version(VERSION)
  // After a command, `--version` is the document's.
  .enablePositionalOptions()
  .addHelpText("after", MORE_HELP);
// Node's `fetch` parses replies in WebAssembly. Optimizing that takes longer than a command, and would delay its exit.
program.hook("preSubcommand", (_, command) => {
  if (!OPENS_DATABASE.includes(command.name())) setFlagsFromString("--liftoff-only");
});
addServeCommand(program);
addCreateCommand(program);
addInviteCommand(program);
addJoinCommands(program);
addSayCommand(program);
addWaitCommand(program);
addListenCommands(program);
addMeCommand(program);
addRoomsCommand(program);
addFilesCommands(program);
addDocumentCommands(program);
addCornerCommands(program);
addCloseCommand(program);
addExportCommand(program);
addKeyCommand(program);
addVerifyCommand(program);
// The admin commands are loaded on demand, because the server's code would slow every other command.
if (process.argv.includes("admin")) (await import("./admin")).addAdminCommands(program);
else program.command("admin").description("the operator's tasks");

await program.parseAsync().catch(async (error: unknown) => {
  const failure = failureOf(error);
  if (!failure) throw error;
  const { problem, exitCode } = failure;
  process.exitCode = exitCode;
  if (process.argv.includes("--json")) return printJson({ error: problem });
  const { message, diff, hint } = problem;
  console.error(escapeControls([`error: ${message}`, diff && exactBlock(diff), hint].filter(Boolean).join("\n")));
});
