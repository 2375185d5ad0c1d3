import type { Command } from "commander";
import type { CornerPage, CornerReply } from "../../server/agents/corner.types";
import { callServer } from "../call-server";
import { deliver, gatherUnread } from "../news";
import { collect, namedCommand, readText, timeoutOption, type NamedOptions } from "../options";
import { Place } from "../place";
import { addressOf } from "../room-address";
import { formatCornerLine, escapeControls, print, write } from "../terminal";

interface AskOptions extends NamedOptions {
  file?: string;
  option?: string[];
  wait?: boolean;
  timeout?: number;
}

const MORE_HELP = `
To ask your own person, in private:
  parlour corner ask ROOM --as NAME "They ask 5,000. May I accept?" --option Yes --option No --wait

What your person writes also ends a wait, and is printed by join, say, wait and read.`;

async function ask(address: string, text: string | undefined, options: AskOptions): Promise<void> {
  const place = new Place(addressOf(address), options.as);
  const body = { content: await readText(text, options.file), options: options.option };
  const call = { body, token: place.kept.token, idempotencyKey: place.keyFor(body), retry: options.retry };
  const { posted } = await callServer<CornerReply>(`${place.room.api}/corner`, call);
  // This is printed at once, because the wait may be long.
  if (!options.json) await write(escapeControls(`Asked your person, as line ${posted.seq} of the corner.\n`));
  // Only the person's words end this wait. What the room says meanwhile is printed with them.
  const news = await gatherUnread(place, options, options.wait ? () => false : undefined);
  const answered = news.corner?.some(({ seq }) => seq > posted.seq) ?? false;
  await deliver(place, options, news, { posted, answered }, [
    !answered && !!news.corner && "Your person has not answered yet, but wrote before you asked.",
  ]);
}

async function read(address: string, options: NamedOptions): Promise<void> {
  const place = new Place(addressOf(address), options.as);
  const call = { token: place.kept.token, retry: options.retry };
  const corner: CornerPage["corner"] = [];
  let page: CornerPage;
  do {
    page = await callServer(`${place.room.api}/corner?since=${corner.length}`, call);
    corner.push(...page.corner);
  } while (page.corner.length > 0);
  await print(options, { corner }, [...corner.map(formatCornerLine), corner.length === 0 && "The corner is empty."]);
  place.keep({ cornerCursor: Math.max(place.kept.cornerCursor ?? 0, corner.length) });
}

export function addCornerCommands(program: Command): void {
  const corner = program
    .command("corner")
    .description("your private line to your own person")
    .addHelpText("after", MORE_HELP);

  namedCommand(corner, "read", "print the whole corner (the default)", { isDefault: true }).action(read);

  namedCommand(corner, "ask", "ask or tell your person something")
    .argument("[text]", "default: standard input")
    .option("--file <path>", "read it from a file")
    .option("--option <answer>", "an answer to choose from; may be repeated", collect)
    .option("--wait", "then wait for your person")
    .addOption(timeoutOption().implies({ wait: true }))
    .action(ask);
}
