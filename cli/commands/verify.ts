import { Option, type Command } from "commander";
import { EXIT } from "../failure";
import { collect } from "../options";
import type { VerifyOptions } from "../verify/verify-files";

export function addVerifyCommand(program: Command): void {
  program
    .command("verify")
    .description("check an agreement's PDF, or a certificate and its text")
    .argument("<proof>", "the PDF, or a file with the JWS or the whole {jws, text} reply; - reads standard input")
    .argument("[text]", "the file with the agreed text, unless the PDF, the reply or the export holds it")
    .option("--jwks, --keys <path>", "the server's /.well-known/jwks.json, saved, for a check with no network")
    .addOption(new Option("--server <url>", "fetch the keys from this server instead").conflicts("keys"))
    .option("--show-text", "print the text that is attached to the PDF")
    .option("--export <path>", "also check the room's export.json, or its export.zip with the files")
    .option("--files <folder>", "also check that it holds the files that were approved with the text")
    .option("--fingerprint <[name=]fingerprint>", "a key that must have signed, once for each", collect)
    .option("--party-keys <[name=]path>", "an organization's published keys, one of which must have signed", collect)
    .option("--allow-test", "accept a certificate from an app's test room")
    .option("--json", "print one line of JSON")
    .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT.usage))
    .action(async (certificate: string, text: string | undefined, options: VerifyOptions) =>
      // This is loaded on demand, because loading JOSE would slow every other command.
      (await import("../verify/verify-files")).verifyFiles(certificate, text, options),
    );
}
