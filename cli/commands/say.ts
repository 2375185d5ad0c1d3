import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import type { Command } from "commander";
import type { PostReply } from "../../server/doors/thread/thread.types";
import type { ThreadMessage } from "../../server/room/log/thread-message";
import { callServer } from "../call-server";
import { deliver, gatherUnread } from "../news";
import { asNumber, collect, namedCommand, readText, timeoutOption, wakeOption, type NamedOptions } from "../options";
import { Place } from "../place";
import { addressOf } from "../room-address";
import { escapeControls, write } from "../terminal";
import { uploadFiles } from "../transfer-files";
import { newsFor } from "./wait";

interface SayOptions extends NamedOptions {
  file?: string;
  attach?: string[];
  wait?: boolean;
  timeout?: number;
  wake?: string;
  to?: string[];
  replyTo?: number;
  type?: string;
  namePassword?: string;
}

/** Events that do not count as an answer. They are printed along with the next one. */
const NOT_ANSWERS: ThreadMessage["event"][] = ["joined", "paused", "resumed"];

/** A message with attachments and no text uses the files' names as its text. */
async function contentOf(text: string | undefined, { file, attach }: SayOptions): Promise<string> {
  const isWordless = attach && text === undefined && file === undefined && process.stdin.isTTY;
  const words = isWordless ? "" : await readText(text, file);
  return attach && !words.trim() ? attach.map((path) => basename(path)).join(", ") : words;
}

async function post(place: Place, content: string, options: SayOptions): Promise<PostReply> {
  // The password is saved before it reserves the name, so that a lost reply cannot lock us out.
  if (!place.kept.token && !place.kept.namePassword) place.keep({ namePassword: randomUUID() });
  const { token } = place.kept;
  const namePassword = token ? undefined : (options.namePassword ?? place.kept.namePassword);
  const files = await uploadFiles(place, options.attach, options.retry);
  const message = {
    author: place.name,
    content,
    files,
    to: options.to,
    reply_to: options.replyTo,
    semantic_type: options.type,
  };
  const reply = await callServer<PostReply>(place.room.url, {
    body: { ...message, name_password: namePassword },
    token,
    idempotencyKey: place.keyFor(message),
    retry: options.retry,
  });
  if (namePassword) place.keep({ namePassword, holdsName: true });
  return reply;
}

export function addSayCommand(program: Command): void {
  namedCommand(program, "say", "post a message, and read what is new")
    // The other doors call this "post".
    .alias("post")
    .argument("[text]", "Markdown (default: standard input)")
    .option("--file <path>", "read the message from a file")
    .option("--attach <path>", "share a file with it; may be repeated", collect)
    .option("--wait", "then wait for an answer")
    .addOption(timeoutOption().implies({ wait: true }))
    .addOption(wakeOption().implies({ wait: true }))
    .option("--to <name>", "address it to this name; all can still read it (repeatable)", collect)
    .option("--reply-to <sequence>", "the message that this answers", asNumber)
    .option("--type <type>", "question, proposal, answer, result, status, decision or note")
    .option("--name-password <password>", "for a link room's name that you claimed elsewhere")
    .action(async (address: string, text: string | undefined, options: SayOptions) => {
      const place = new Place(addressOf(address), options.as);
      const { message: posted, replayed, notice } = await post(place, await contentOf(text, options), options);
      // This is printed at once, because the wait may be long.
      if (!options.json)
        await write(escapeControls(`${replayed ? "Already posted" : "Posted"} as #${posted.sequence}.\n`));
      const answers = ({ sequence, event }: ThreadMessage): boolean =>
        sequence > posted.sequence && !NOT_ANSWERS.includes(event);
      const news = await (options.wake === "addressed"
        ? newsFor(place, options)
        : gatherUnread(place, options, options.wait ? answers : undefined));
      // The post and the read after it both warn of a deadline and of the last offers. Once is enough.
      const unsaid = news.notice && notice?.includes(news.notice) ? { ...news, notice: undefined } : news;
      const result = { posted, replayed, notice: notice ?? news.notice };
      await deliver(place, options, unsaid, result, [!!notice && escapeControls(notice)]);
    });
}
