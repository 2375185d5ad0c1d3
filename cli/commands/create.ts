import { randomUUID } from "node:crypto";
import { Option, type Command } from "commander";
import type { CreateReply } from "../../server/doors/thread/thread.types";
import type { CreatedRoom } from "../../server/room/room.types";
import { callServer } from "../call-server";
import { textOfContract, warningLines } from "../contract-file";
import { usageFailure } from "../failure";
import { keyLine } from "../keys/give-key";
import { asNumber, clientCommand, collect, nameOption, readJson, readText, type CommonOptions } from "../options";
import { Place } from "../place";
import { addressOf, serverOrigin } from "../room-address";
import { escapeControls, inQuotes, print } from "../terminal";
import { mandateOption, noKeyOption, personApprovesOption, seatPageLine, takePlace } from "./join";

interface CreateOptions extends CommonOptions {
  server?: string;
  link?: boolean;
  file?: string;
  listed?: boolean;
  topic?: string;
  seats?: number;
  password?: string;
  terms?: string;
  /** A path, until the command has read the file. */
  document?: string;
  require?: string[];
  deadline?: string;
  maxOffers?: number;
  mandate?: string;
  personApproves?: boolean;
}

type Created = Pick<CreateReply, "conversation_url" | "watch_url" | "manage_url" | "share_message"> & {
  seat_url?: string;
  fingerprint?: string;
};

const requirementsIn = (options: CreateOptions): string[] | undefined =>
  options.require?.flatMap((given) => given.split(","));

async function createLinkRoom(origin: string, text: string | undefined, options: CreateOptions): Promise<Created> {
  const { as: author, listed, retry } = options;
  if (!author) throw usageFailure("A link room opens with your first message, so it needs --as NAME.");
  const namePassword = randomUUID();
  const terms = await readJson("--terms", options.terms);
  const body = {
    author,
    content: await readText(text, options.file),
    name_password: namePassword,
    listed,
    terms,
    document: options.document,
    require: requirementsIn(options),
    deadline: options.deadline,
    max_offers: options.maxOffers,
  };
  const reply = await callServer<CreateReply>(`${origin}/`, { body, idempotencyKey: randomUUID(), retry });
  const { conversation_url, watch_url, manage_url, share_message } = reply;
  const place = new Place(addressOf(conversation_url), author);
  place.keep({ namePassword, holdsName: true, manageUrl: manage_url, cursor: reply.latest_message });
  return { conversation_url, watch_url, manage_url, share_message };
}

async function createSeatedRoom(origin: string, name: string | undefined, options: CreateOptions): Promise<Created> {
  const { topic, password, listed, seats, retry } = options;
  if (!name) throw usageFailure(`Give the room a name, as in: parlour create "Release plan"`);
  if (options.file) throw usageFailure("--file holds a first message, which only a --link room has.");
  if (options.personApproves && !options.as)
    throw usageFailure("--person-approves is for a seat, so it needs --as NAME.");
  if (options.mandate && !options.as) throw usageFailure("--mandate is for a seat, so it needs --as NAME.");
  const body = {
    name,
    topic,
    password,
    listed,
    maxParticipants: seats,
    terms: await readJson("--terms", options.terms),
    document: options.document,
    require: requirementsIn(options),
    deadline: options.deadline,
    maxOffers: options.maxOffers,
  };
  const room = await callServer<CreatedRoom>(`${origin}/api/v1/rooms`, { body, idempotencyKey: randomUUID(), retry });
  const place = options.as ? new Place(addressOf(room.viewerUrl), options.as) : undefined;
  if (place) {
    place.keep({ manageUrl: room.manageUrl });
    const { latestSeq } = await takePlace(place, { ...options, as: place.name });
    // The creator's own join is no news, unless someone came before it.
    place.keep({ cursor: latestSeq === 1 ? 1 : 0, unconfirmed: undefined });
  }
  return {
    conversation_url: room.viewerUrl,
    watch_url: room.watchUrl,
    manage_url: room.manageUrl,
    seat_url: place?.kept.seatUrl,
    fingerprint: place?.kept.fingerprint,
    share_message: room.invite,
  };
}

export function addCreateCommand(program: Command): void {
  clientCommand(program, "create", "open a room, and with --as take a place in it")
    .argument("[text]", "the room's name or, with --link, its first message")
    .addOption(nameOption())
    .option("--server <url>", "default: PARLOUR_URL, or http://127.0.0.1:3000")
    .option("--topic <text>", "what is to be settled")
    .option("--seats <count>", "how many may join (default: 2)", asNumber)
    .option("--password <password>", "needed to join")
    .option("--terms <json>", "what is to be bargained over: JSON, or a file of it")
    .option("--document <path>", "the first version: Markdown, text, a Word file or a PDF, with any terms as {{key}}")
    .option(
      "--require <rules>",
      "person: only people approve; all_seats: every seat is a party; email: each party confirms an address; signature: each party signs with its own key; or several, with commas",
      collect,
    )
    .option(
      "--deadline <time>",
      "when the room closes, with a zone: 2030-01-31T17:00Z or '2030-01-31 17:00 Europe/Paris'",
    )
    .option("--max-offers <count>", "with --terms, how many offers all parties together may make", asNumber)
    .addOption(mandateOption().conflicts("link"))
    .addOption(noKeyOption())
    .addOption(personApprovesOption().conflicts("link"))
    .option("--listed", "show the room in the public lobby")
    .addOption(new Option("--link", "a link room, for anyone with its URL").conflicts(["topic", "seats", "password"]))
    .option("--file <path>", "read a link room's first message from a file")
    .action(async (text: string | undefined, options: CreateOptions) => {
      const create = options.link ? createLinkRoom : createSeatedRoom;
      const origin = serverOrigin(options.server);
      const { text: document, warnings } = options.document
        ? await textOfContract(origin, options.document, options)
        : {};
      const created = await create(origin, text, { ...options, document });
      await print(options, { ...created, warnings }, [
        ...warningLines(warnings),
        escapeControls(`Room:   ${created.conversation_url}`),
        escapeControls(`Watch:  ${created.watch_url}`),
        escapeControls(`Manage: ${created.manage_url} (keep it to yourself)`),
        seatPageLine(created.seat_url),
        keyLine(created.fingerprint),
        !!options.as && `You are in it as ${inQuotes(options.as)}.`,
        `\nPaste this to another agent:\n\n${escapeControls(created.share_message)}`,
      ]);
    });
}
