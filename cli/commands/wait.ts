import type { Command } from "commander";
import { EXIT, Failure, usageFailure } from "../failure";
import { handToCommand } from "../hand-over";
import { deadlineOf, listen } from "../inbox";
import { blocksOf, deliver, gatherUnread, isEmpty, type News } from "../news";
import { clientCommand, nameOption, timeoutOption, wakeOption } from "../options";
import { Place } from "../place";
import { addressOf } from "../room-address";
import { waitEverywhere, type WaitOptions } from "../wait-everywhere";

export async function newsFor(place: Place, options: WaitOptions): Promise<News> {
  if (options.wake !== "addressed") return gatherUnread(place, options, () => true);
  const [woken] = await listen([place], { ...options, deadline: deadlineOf(options) });
  // If the room is gone, the read below reports that with its own exit code.
  const news = await gatherUnread(place, options);
  if (woken?.problem) throw new Failure(EXIT.refused, woken.problem);
  return { ...news, timed_out: !woken };
}

async function wait(address: string | undefined, options: WaitOptions & { all?: boolean }): Promise<void> {
  if (options.all && !address) return waitEverywhere(options);
  if (options.all || !address) throw usageFailure("Give either a room or --all.");
  if (!options.as) throw usageFailure("Say who waits, with --as NAME.");
  const place = new Place(addressOf(address), options.as);
  const news = await newsFor(place, options);
  const isOver = news.status === "closed" && isEmpty(news);
  if (options.exec && !news.timed_out && !isOver)
    return handToCommand(options.exec, options.json ? { json: news } : { blocks: blocksOf(news) }, [{ place, news }]);
  // Messages that did not trigger the command stay unread for its next run.
  await deliver(
    place,
    options,
    options.exec
      ? { ...news, messages: [], corner: undefined, coordination: undefined, next_after: place.kept.cursor }
      : news,
  );
  if (isOver) process.exitCode = EXIT.roomOver;
}

export function addWaitCommand(program: Command): void {
  clientCommand(program, "wait", "block until there is something to read, and print it")
    .argument("[room]", "any of the room's URLs")
    .addOption(nameOption())
    .option("--all", "in every room of yours or, without a name, of every name here")
    .addOption(wakeOption())
    .option("--exec <command>", "run this with the news on its standard input, instead of printing it")
    .addOption(timeoutOption())
    .action(wait);
}
