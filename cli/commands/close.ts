import { Option, type Command } from "commander";
import type { RoomView } from "../../server/room/room.types";
import { callServer } from "../call-server";
import { usageFailure } from "../failure";
import { deliver, gatherUnread } from "../news";
import { nameOption, readText, roomCommand, type CommonOptions } from "../options";
import { Place } from "../place";
import { addressOf } from "../room-address";
import { inQuotes, print } from "../terminal";

interface CloseOptions extends CommonOptions {
  file?: string;
  reason?: string;
  withdraw?: boolean;
  owner?: boolean;
}

async function closeAsOwner(manageUrl: string | undefined, options: CloseOptions): Promise<void> {
  if (!manageUrl) throw usageFailure("--owner needs the room's manage link, or the --as name that created the room.");
  await callServer(`${manageUrl}/close`, { body: {}, retry: options.retry });
  await print(options, { status: "closed" }, ["The room is closed."]);
}

async function vote(place: Place, text: string | undefined, options: CloseOptions): Promise<void> {
  const summary = (text ?? options.file) === undefined ? undefined : await readText(text, options.file);
  const body = { summary, reason: options.reason, vote: !options.withdraw };
  const call = { body, token: place.kept.token, retry: options.retry };
  const { closeVote, agreement, agreedBy, status } = await callServer<RoomView>(`${place.room.api}/close`, call);
  const { votes, needed, waitingOn } = closeVote;
  const news = await gatherUnread(place, options);
  await deliver(place, options, news, { votes, needed, waiting_on: waitingOn, agreement, agreed_by: agreedBy }, [
    status === "open" && `Not yet voted: ${waitingOn.map(inQuotes).join(", ")}. Go on with parlour wait.`,
  ]);
}

export function addCloseCommand(program: Command): void {
  roomCommand(program, "close", "vote to close a seated room, or close any room as its owner")
    .argument("[summary]", "your closing words; - reads standard input")
    .addOption(nameOption())
    .option("--file <path>", "read the summary from a file")
    .option("--reason <text>", "why you vote")
    .option("--withdraw", "take your vote back")
    .addOption(new Option("--owner", "close at once, with no vote").conflicts(["withdraw", "reason", "file"]))
    .action((address: string, summary: string | undefined, options: CloseOptions) => {
      const room = addressOf(address);
      const place = options.as ? new Place(room, options.as) : undefined;
      if (options.owner && summary) throw usageFailure("A summary goes with a vote, not with --owner.");
      if (options.owner) return closeAsOwner(room.manageUrl ?? place?.kept.manageUrl, options);
      if (!place) throw usageFailure("Give --as NAME to vote, or --owner to close the room at once.");
      if (!place.kept.token && place.kept.holdsName)
        throw usageFailure("A link room takes no vote: its owner closes it with --owner.");
      return vote(place, summary, options);
    });
}
