import { EXIT, Failure, type Problem } from "./failure";
import { handToCommand } from "./hand-over";
import { deadlineOf, listen, type PlaceWithNews } from "./inbox";
import { blocksOf, gatherUnread, isEmpty, markRead, type News } from "./news";
import type { CommonOptions } from "./options";
import { Place } from "./place";
import { escapeControls, inQuotes, print } from "./terminal";

export interface WaitOptions extends CommonOptions {
  timeout?: number;
  wake?: string;
  exec?: string;
}

interface Found extends PlaceWithNews {
  news?: News;
}

async function look({ place, problem }: PlaceWithNews, { retry }: CommonOptions): Promise<Found> {
  if (problem) return { place, problem };
  try {
    return { place, news: await gatherUnread(place, { retry }) };
  } catch (error) {
    if (error instanceof Failure && error.exitCode !== EXIT.tryLater) return { place, problem: error.problem };
    throw error;
  }
}

/** Remembers that a room has ended, so that it is reported once and left out of later waits. */
function noteEnding({ place, news, problem }: Found): void {
  if (problem ?? news?.status === "closed") place.keep({ ended: problem?.code ?? "closed" });
}

async function findNews(options: WaitOptions): Promise<Found[]> {
  const deadline = deadlineOf(options);
  for (;;) {
    const places = Place.all(options.as).filter(({ kept }) => !kept.ended);
    if (places.length === 0) {
      const problem = { code: "no_rooms", message: "You have no open room.", hint: "See them with: parlour rooms" };
      throw new Failure(EXIT.roomOver, problem);
    }
    const woken = await listen(places, { ...options, deadline });
    if (woken.length === 0) return [];
    const found: Found[] = [];
    for (const each of await Promise.all(woken.map((one) => look(one, options)))) {
      if (!each.news || !isEmpty(each.news)) found.push(each);
      else {
        // The only new lines were this name's own, or a closing that it has already read.
        markRead(each.place, each.news);
        noteEnding(each);
      }
    }
    if (found.length > 0) return found;
  }
}

const problemLine = ({ message }: Problem): string => escapeControls(`error: ${message}`);

/** One wait over every room in which a name, or any name, has a place. */
export async function waitEverywhere(options: WaitOptions): Promise<void> {
  const found = await findNews(options);
  const rooms = found.map(({ place, news, problem }) => ({
    room_url: place.room.url,
    name: place.name,
    ...(news ?? { messages: [], error: problem }),
  }));
  const json = { rooms, timed_out: found.length === 0 };
  if (json.timed_out) {
    process.exitCode = EXIT.timedOut;
    return print(options, json, ["The wait timed out."]);
  }
  const blocks = found.flatMap(({ place, news, problem }) => [
    `${escapeControls(`In ${place.room.url}`)}, as ${inQuotes(place.name)}:`,
    ...(news ? blocksOf(news) : [!!problem && problemLine(problem)]),
  ]);
  const read = found.flatMap(({ place, news }) => (news ? { place, news } : []));
  if (options.exec) await handToCommand(options.exec, options.json ? { json } : { blocks }, read);
  else {
    await print(options, json, blocks);
    for (const { place, news } of read) markRead(place, news);
  }
  found.forEach(noteEnding);
}
