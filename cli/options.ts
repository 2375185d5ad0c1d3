import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { InvalidArgumentError, Option, type Command, type CommandOptions } from "commander";
import { EXIT, usageFailure } from "./failure";

export interface CommonOptions {
  as?: string;
  json?: boolean;
  retry: number;
}
export interface NamedOptions extends CommonOptions {
  as: string;
}

export function asNumber(given: string): number {
  if (!/^\d+(\.\d+)?$/.test(given.trim())) throw new InvalidArgumentError("It must be a number.");
  return Number(given);
}

/** For an option that may be repeated. */
export const collect = (given: string, earlier: string[] = []): string[] => [...earlier, given];

export const nameOption = (): Option => new Option("--as <name>", "your name in the room").env("PARLOUR_NAME");

export const namePasswordOption = (): Option =>
  new Option("--name-password <password>", "for a link room's name that you claimed elsewhere");

export const timeoutOption = (): Option =>
  new Option("--timeout <seconds>", "give up waiting after this long (default: never)").argParser(asNumber);

export const wakeOption = (): Option =>
  new Option("--wake <for>", "addressed: only for what is to you or needs you").choices(["any", "addressed"]);

/** A command that talks to a server. */
export function clientCommand(program: Command, name: string, description: string, how?: CommandOptions): Command {
  return program
    .command(name, how)
    .description(description)
    .option("--json", "print one line of JSON")
    .option("--retry <seconds>", "how long to keep trying while the server is away or busy", asNumber, 20)
    .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT.usage));
}

export function roomCommand(program: Command, name: string, description: string, how?: CommandOptions): Command {
  return clientCommand(program, name, description, how).argument("<room>", "any of the room's URLs");
}

export function namedCommand(program: Command, name: string, description: string, how?: CommandOptions): Command {
  return roomCommand(program, name, description, how).addOption(nameOption().makeOptionMandatory());
}

/** The text given as an argument, or in `--file`, or on standard input. */
export async function readText(given: string | undefined, file: string | undefined): Promise<string> {
  if (given !== undefined && file !== undefined) throw usageFailure("Give the text or --file, not both.");
  if (given !== undefined && given !== "-") return given;
  const path = file === "-" ? undefined : file;
  if (!path && !given && !file && process.stdin.isTTY)
    throw usageFailure("Give the text as an argument, with --file, or on standard input.");
  const bytes = await (path ? readFile(path) : buffer(process.stdin));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw usageFailure(`${path ?? "Standard input"} is not UTF-8. Save the text as UTF-8.`);
  }
}

/** The JSON that an option gives, or that the file which it names holds. */
export async function readJson(option: string, given: string | undefined): Promise<unknown> {
  if (given === undefined) return undefined;
  const json = /^\s*[[{]/.test(given) ? given : await readText(undefined, given);
  try {
    return JSON.parse(json);
  } catch (error) {
    throw usageFailure(`${option} takes JSON, or a file of it. ${(error as Error).message}`);
  }
}
