import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { EXIT, Failure } from "./failure";
import { markRead, type News } from "./news";
import type { Place } from "./place";
import { escapeControls } from "./terminal";

/**
 * Runs the user's command with the news on its standard input, so that others' text never reaches a shell. The news is
 * marked as read only if the command succeeds.
 */
export async function handToCommand(
  command: string,
  output: { json: object } | { blocks: (string | false)[] },
  read: { place: Place; news: News }[],
): Promise<void> {
  const text =
    "json" in output
      ? escapeControls(JSON.stringify(output.json))
      : stripVTControlCharacters(output.blocks.filter(Boolean).join("\n"));
  const before = read.map((each) => ({ ...each, kept: each.place.kept }));
  const child = spawn(command, { shell: true, stdio: ["pipe", "inherit", "inherit"] });
  // A command need not read its input.
  child.stdin.on("error", () => undefined).end(`${text}\n`);
  const [code, signal] = (await once(child, "close")) as [number | null, string | null];
  // A `parlour say` inside the command also moves the cursors, past lines that it may not have read. So they are reset.
  for (const { place, news, kept } of before) {
    place.keep({ cursor: kept.cursor, cornerCursor: kept.cornerCursor, recordCursor: kept.recordCursor });
    if (code === 0) markRead(place, news);
  }
  if (code === 0) return;
  const message = `The command ended with ${signal ?? `exit code ${code}`}, so the news is still unread.`;
  throw new Failure(EXIT.refused, { code: "command_failed", message });
}
