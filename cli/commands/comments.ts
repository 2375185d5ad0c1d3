import { Option, type Command } from "commander";
import type { CommentAction, CommentBatch, NewComment } from "../../server/comments/comment.inputs";
import type { BatchReply, CommentList, CommentView } from "../../server/comments/comment.types";
import { callServer } from "../call-server";
import { usageFailure } from "../failure";
import { partyCall, type PartyOptions } from "../kept-copy";
import { asNumber, nameOption, readJson, roomCommand } from "../options";
import { offersLeftLine } from "../outcome";
import { Place } from "../place";
import { addressOf } from "../room-address";
import { escapeControls, exactBlock, inQuotes, print, quotedBlock, visible } from "../terminal";
import { signed, signerCommand, type SignerOptions } from "./sign-document";

function describe(comment: CommentView): string {
  const { id, author, clause, status, outdated, quote, replacement, text, replies } = comment;
  const heading = `${replacement === null ? "Comment" : "Suggestion"} ${visible(id)}, by ${inQuotes(author)}`;
  return [
    `${heading}${clause ? `, in clause ${inQuotes(clause)}` : ""} (${visible(status)}${outdated ? ", outdated" : ""})`,
    `${replacement === null ? "About" : replacement ? "In place of" : "Delete"}:\n${exactBlock(quote)}`,
    replacement && `Write:\n${exactBlock(replacement)}`,
    text && `${inQuotes(author)} says:\n${quotedBlock(text)}`,
    ...replies.map((reply) => `${inQuotes(reply.author)} replies:\n${quotedBlock(reply.text)}`),
  ]
    .filter(Boolean)
    .join("\n");
}

async function list(address: string, options: PartyOptions & { all?: boolean }): Promise<void> {
  const room = addressOf(address);
  const url = `${room.api}/document/comments?status=${options.all ? "all" : "open"}`;
  const reply = await callServer<CommentList>(url, partyCall(room, options));
  await print(options, reply, [
    ...reply.comments.map((comment) => `${describe(comment)}\n`),
    escapeControls(`Open comments: ${reply.openComments}.`),
  ]);
}

async function send(address: string, batch: CommentBatch, options: SignerOptions): Promise<void> {
  const place = new Place(addressOf(address), options.as);
  const { seenVersion = 0, quotedVersion = 0 } = place.kept;
  const version = Math.max(seenVersion, quotedVersion);
  if (version === 0)
    throw usageFailure("You have not been shown the document. Read it first: parlour document ROOM --as NAME");
  const body = { version, baseVersion: version, ...batch };
  const reply = await callServer<BatchReply>(`${place.room.api}/document/comments/batch`, {
    ...signed(place, body, options),
    idempotencyKey: place.keyFor(body),
  });
  const { comments, written } = reply;
  await print(options, reply, [
    ...comments.map(({ id, status }) => visible(`Comment ${id} is ${status}.`)),
    // The new version does not count as seen, because its words are another party's.
    !!written &&
      escapeControls(
        `Wrote version ${written.version}. Read it before you approve: parlour document ROOM --as NAME --diff-from ${written.baseVersion}`,
      ),
    offersLeftLine(written?.offersLeft),
  ]);
  place.keep({ unconfirmed: undefined });
}

type CommentOptions = Partial<NewComment> & { batch?: string };

const ACTIONS: Record<CommentAction["action"], string> = {
  reply: "reply to a comment",
  accept: "accept another party's suggestions, as one new version",
  reject: "reject another party's suggestions",
  resolve: "close your own comments, or those of someone who has left",
};

export function addCommentCommands(document: Command): void {
  roomCommand(document, "comments", "print the open comments and suggestions")
    .addOption(nameOption())
    .option("--all", "also the closed ones")
    .action(list);

  signerCommand(document, "comment", "comment on some words, or suggest others")
    .argument("[text]", "your question or reason")
    .option("--quote <words>", "the words of the document that it is about")
    .option("--replacement <words>", 'makes it a suggestion; "" deletes')
    .option("--clause <name>", "if the words stand more than once: the clause to look in")
    .option("--occurrence <number>", "or which one, from 1", asNumber)
    .addOption(
      new Option("--batch <json>", 'many at once: {"comments":[…],"actions":[…]}, or a file of it').conflicts("quote"),
    )
    .action(async (address: string, text: string | undefined, options: SignerOptions & CommentOptions) => {
      const { quote, replacement, clause, occurrence } = options;
      if (quote) return send(address, { comments: [{ quote, text, replacement, clause, occurrence }] }, options);
      if (!options.batch) throw usageFailure("Give --quote with the words that you mean, or --batch.");
      const batch = (await readJson("--batch", options.batch)) as CommentBatch | NewComment[];
      return send(address, Array.isArray(batch) ? { comments: batch } : batch, options);
    });

  for (const [action, description] of Object.entries(ACTIONS) as [CommentAction["action"], string][]) {
    signerCommand(document, action, description)
      .argument("<ids...>", "the comments' ids")
      .addOption(new Option("--text <text>", "your reply or reason").makeOptionMandatory(action === "reply"))
      .action((address: string, ids: string[], options: SignerOptions & { text?: string }) =>
        send(address, { actions: ids.map((id) => ({ id, action, text: options.text })) }, options),
      );
  }
}
