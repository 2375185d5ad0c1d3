import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { nameKeyOf } from "../server/platform/names";
import { isLoopbackHost } from "../server/room/room-address";
import { addressOf, type RoomAddress } from "./room-address";

export interface Kept {
  token?: string;
  namePassword?: string;
  /** Whether a post has succeeded with `namePassword`. */
  holdsName?: boolean;
  manageUrl?: string;
  seatUrl?: string;
  /** The last sequence that was printed. */
  cursor: number;
  /** The same, in the seat's corner. */
  cornerCursor?: number;
  /** The same, in what concerns this name in the coordination record. */
  recordCursor?: number;
  /** The version of the document that this name was last shown, or wrote. */
  seenVersion?: number;
  /** The hash of that version's text, so that the server cannot show one text and have another signed. */
  seenText?: { version: number; sha256: string };
  /** The version of which this name was last shown the outline or a clause. */
  quotedVersion?: number;
  /** The fingerprint of the key that this name gave to its seat. */
  fingerprint?: string;
  /** Why the room ended. `wait --all` skips the room until it is next read. */
  ended?: string;
  /** A request that the server may have stored although we got no reply. */
  unconfirmed?: { hash: string; key: string };
}

export const sha256OfText = (text: string): string => createHash("sha256").update(text).digest("hex");

const hashOf = (text: string): string => sha256OfText(text).slice(0, 32);

const PLACE_PATH = /^(https?)_([\w.-]*)_(\d*)[/\\]([\da-f-]{36})[/\\]\w+\.json$/;

function homeFolder(): string {
  const { PARLOUR_HOME, XDG_STATE_HOME } = process.env;
  return PARLOUR_HOME || join(XDG_STATE_HOME || join(homedir(), ".local", "state"), "parlour");
}

/** A name has one key for every room and server, so that others can come to know its fingerprint. */
export function keyFileOf(name: string): string {
  return process.env.PARLOUR_KEY || join(homeFolder(), "keys", `${hashOf(nameKeyOf(name))}.json`);
}

/** One name's secrets and cursors for one room, in a private file. Each server has a separate folder. */
export class Place {
  private readonly file: string;

  constructor(
    readonly room: RoomAddress,
    readonly name: string,
  ) {
    const { protocol, hostname, port } = new URL(room.origin);
    const server = [protocol, isLoopbackHost(hostname) ? "localhost" : hostname, port]
      .join("_")
      .replace(/[^\w.-]/g, "");
    this.file = join(homeFolder(), server, room.id, `${hashOf(nameKeyOf(name))}.json`);
  }

  /** Lists the saved places of one name, or of every name. */
  static all(name?: string): Place[] {
    const home = homeFolder();
    const paths = existsSync(home) ? readdirSync(home, { recursive: true, encoding: "utf8" }) : [];
    return paths.sort().flatMap((path) => {
      const [, scheme, host, port, id] = PLACE_PATH.exec(path) ?? [];
      if (!id) return [];
      const stored = JSON.parse(readFileSync(join(home, path), "utf8")) as Kept & { name: string; origin?: string };
      if (!(stored.token ?? stored.holdsName) || (name && nameKeyOf(name) !== nameKeyOf(stored.name))) return [];
      // Older files do not hold their origin.
      return new Place(addressOf(`${stored.origin ?? `${scheme}://${host}:${port}`}/${id}`), stored.name);
    });
  }

  /** The file is read every time, because a `wait` in the background shares it with a `say`. */
  get kept(): Kept {
    return existsSync(this.file) ? (JSON.parse(readFileSync(this.file, "utf8")) as Kept) : { cursor: 0 };
  }

  keep(changes: Partial<Kept>): void {
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
    const draft = `${this.file}.${process.pid}`;
    const stored = { name: this.name, origin: this.room.origin, ...this.kept, ...changes };
    writeFileSync(draft, JSON.stringify(stored), { mode: 0o600, flush: true });
    renameSync(draft, this.file);
  }

  /** Returns the key of an interrupted attempt at the same request, or else saves and returns a new one. */
  keyFor(request: object): string {
    const hash = hashOf(JSON.stringify(request));
    const { unconfirmed } = this.kept;
    const key = unconfirmed?.hash === hash ? unconfirmed.key : randomUUID();
    this.keep({ unconfirmed: { hash, key } });
    return key;
  }
}

/** For a command that needs no name. A members-only room is read with a seat's token. */
export function tokenOf(room: RoomAddress, name: string | undefined): string | undefined {
  return name ? new Place(room, name).kept.token : undefined;
}
