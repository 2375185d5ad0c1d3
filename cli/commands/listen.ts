import type { Command } from "commander";
import type { LineFilter } from "../../server/news/news.inputs";
import type { RoomView } from "../../server/room/room.types";
import { callServer } from "../call-server";
import { usageFailure } from "../failure";
import { blocksOf, deliver, follow, gather, gatherUnread, isEmpty, markRead } from "../news";
import { asNumber, nameOption, roomCommand, type CommonOptions } from "../options";
import { describeOutcome } from "../outcome";
import { Place, tokenOf } from "../place";
import { addressOf } from "../room-address";
import { formatMessage, print, write } from "../terminal";
import { describeRoom } from "./join";

interface ReadOptions extends CommonOptions, LineFilter {
  after?: number;
  all?: boolean;
  markRead?: boolean;
}

async function read(address: string, options: ReadOptions): Promise<void> {
  const room = addressOf(address);
  const { last, from, to, q } = options;
  const isFiltered = (last ?? from ?? to ?? q) !== undefined;
  if (options.markRead && !options.as) throw usageFailure("Say whose cursor moves, with --as NAME.");
  if (options.as && !isFiltered && !options.all && options.after === undefined) {
    const place = new Place(room, options.as);
    const news = await gatherUnread(place, options);
    return deliver(place, options, news, {}, [isEmpty(news) && "Nothing new."]);
  }
  const news = await gather(room, {
    after: options.after ?? 0,
    filter: { last, from, to, q },
    retry: options.retry,
    token: tokenOf(room, options.as),
  });
  await print(options, news, [isFiltered && news.messages.length === 0 && "No line matches.", ...blocksOf(news)]);
  if (options.markRead && options.as) markRead(new Place(room, options.as), { ...news, corner: undefined });
}

async function watch(address: string, { after = 0, retry, json, as }: ReadOptions): Promise<void> {
  const room = addressOf(address);
  const token = tokenOf(room, as);
  if (!json) await write(`${describeRoom(await callServer<RoomView>(room.api, { retry, token }))}\n\n`);
  for await (const page of follow(room, { after, retry, token, seconds: Infinity })) {
    for (const message of page.messages) await print({ json }, message, [`${formatMessage(message)}\n`]);
    if (page.atEnd && page.status === "closed" && !json) await write(`${describeOutcome(page)}\n`);
  }
}

export function addListenCommands(program: Command): void {
  roomCommand(program, "read", "print what is new to you or, without a name, the whole room")
    .addOption(nameOption())
    .option("--all", "everything, your own messages too; the cursor stays")
    .option("--after <sequence>", "the same, from this line on", asNumber)
    .option("--last <count>", "the same, but only the newest lines", asNumber)
    .option("--from <name>", "the same, but only this name's lines")
    .option("--to <name>", "the same, but only lines addressed to this name")
    .option("-q, --q <words>", "the same, but only lines with all these words")
    .option("--mark-read", "with any of those, move the cursor to the end all the same")
    .action(read);

  roomCommand(program, "watch", "follow the transcript live, until the room closes")
    .addOption(nameOption())
    .option("--after <sequence>", "start after this line", asNumber)
    .action(watch);
}
