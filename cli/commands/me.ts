import type { Command } from "commander";
import type { BacklogReply } from "../../server/doors/thread/read-backlog";
import { callServer } from "../call-server";
import { namedCommand, type NamedOptions } from "../options";
import { Place } from "../place";
import { addressOf } from "../room-address";
import { escapeControls, inQuotes, print } from "../terminal";

function describe({ unread_count: unread, waiting_on_me: waiting }: BacklogReply): (string | false)[] {
  const { line_count: count, lines, approval, vote, open_comments: open, comments = [] } = waiting;
  return [
    escapeControls(`${unread} unread, ${count} of them for you${count > lines.length ? ". The newest:" : "."}`),
    ...lines.map(({ seq, role, from, excerpt }) =>
      escapeControls(`#${seq} ${role === "participant" ? inQuotes(from) : role}: ${inQuotes(excerpt)}`),
    ),
    approval !== null && escapeControls(`Version ${approval} of the document waits for your approval.`),
    !!open && escapeControls(`Open comments: ${open}. Read them: parlour document comments ROOM`),
    ...comments.map(({ id, from, quote }) =>
      escapeControls(`Comment ${id}, by ${inQuotes(from)} on ${inQuotes(quote)}, waits for you.`),
    ),
    vote && "The vote to close waits for you.",
  ];
}

export function addMeCommand(program: Command): void {
  namedCommand(program, "me", "say how much is unread and what waits on you; the cursor stays").action(
    async (address: string, options: NamedOptions) => {
      const { room, name, kept } = new Place(addressOf(address), options.as);
      const query = new URLSearchParams({ as: name, after: String(kept.cursor) }).toString();
      const reply = await callServer<BacklogReply>(`${room.url}/me?${query}`, {
        token: kept.token,
        retry: options.retry,
      });
      await print(options, reply, describe(reply));
    },
  );
}
