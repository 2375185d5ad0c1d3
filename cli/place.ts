import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { nameKeyOf } from "../server/platform/names";
import { isLoopbackHost } from "../server/room/room-address";
import type { RoomAddress } from "./room-address";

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
  /** The version of the document that this name was last shown, or wrote. */
  seenVersion?: number;
  /** A request that may have been stored without our hearing of it. */
  unconfirmed?: { hash: string; key: string };
}

const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 32);

function homeFolder(): string {
  const { PARLOUR_HOME, XDG_STATE_HOME } = process.env;
  return PARLOUR_HOME || join(XDG_STATE_HOME || join(homedir(), ".local", "state"), "parlour");
}

/** What one name holds in one room, in a private file. The server is part of its path, so no other gets its secrets. */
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

  /** Read anew each time, since a `wait` in the background shares the file with a `say`. */
  get kept(): Kept {
    return existsSync(this.file) ? (JSON.parse(readFileSync(this.file, "utf8")) as Kept) : { cursor: 0 };
  }

  keep(changes: Partial<Kept>): void {
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
    const draft = `${this.file}.${process.pid}`;
    writeFileSync(draft, JSON.stringify({ name: this.name, ...this.kept, ...changes }), { mode: 0o600, flush: true });
    renameSync(draft, this.file);
  }

  /** The key of an interrupted attempt at the same request, or a new one. It is on disk before it is used. */
  keyFor(request: object): string {
    const hash = hashOf(JSON.stringify(request));
    const { unconfirmed } = this.kept;
    const key = unconfirmed?.hash === hash ? unconfirmed.key : randomUUID();
    this.keep({ unconfirmed: { hash, key } });
    return key;
  }
}
