import type { Database, Transaction } from "../platform/database/database";
import { KeyedQueue } from "../platform/keyed-queue";
import type { Platform } from "../platform/platform";
import type { Access } from "./access/access";
import { RoomDraft } from "./changes/room-draft";
import { RoomCache } from "./live/room-cache";
import type { Attachment } from "./log/attachments";
import type { Line } from "./log/line";
import type { CornerLineView } from "./log/message.types";
import { RecentPages } from "./log/recent-pages";
import { SharedCommit } from "./log/shared-commit";
import { Presence } from "./participants/presence";
import type { Concern } from "./record-news.types";
import type { Participant, RoomState } from "./room-state";

/** What a feature adds to a change of any room. */
export interface CommitHook {
  /** Decided without a query. A post that concerns no hook can share its commit with other rooms'. */
  concerns(draft: RoomDraft): boolean;
  /** Runs under the room's lock, before the draft is stored, and may add to it. */
  run(tx: Transaction, draft: RoomDraft): Promise<void>;
}

/** An event of the record beside the transcript, as streams and sockets carry it. */
export interface EventNews {
  cursor: number;
  event_id: string;
  operation: string;
  published_revision: number;
  created_at: string;
  authority_class: "participant" | "management";
}

/** All that the core knows of the features. wiring.ts fills it in. */
export interface Features {
  /** In the order in which they run. */
  commitHooks: readonly CommitHook[];
  /** Keeps uploads for as long as their room, and refuses an id that is none of its own. */
  attachFiles(
    config: Platform["config"],
    tx: Transaction,
    roomId: string,
    ids: readonly string[],
  ): Promise<Attachment[]>;
  eventsAfter(db: Database, access: Access, origin: string, after: number): Promise<EventNews[]>;
  concernsOf(
    db: Database,
    access: Access,
    origin: string,
    seat: Participant,
    which: { after: number } | "open",
  ): Promise<Concern[]>;
  /** The same lines, each with its published corrections. */
  correctLines(db: Database, access: Access, lines: readonly Line[]): Promise<readonly Line[]>;
  /** Whether the document's newest version still lacks this party's approval. */
  awaitsApprovalOf(db: Database, room: RoomState, seat: Participant): Promise<boolean>;
  /** What a seat's person has written in its corner. */
  personsWordsAfter(db: Database, seat: Participant, after: number): Promise<CornerLineView[]>;
}

/** All process-wide state. */
export interface Services extends Platform {
  rooms: RoomCache;
  /** Lines up this process's changes to each room. */
  roomQueue: KeyedQueue;
  sharedCommit: SharedCommit;
  recentPages: RecentPages;
  presence: Presence;
  features: Features;
}

/** The parts that a function names, so that its signature says what it can touch. */
export type Uses<Part extends keyof Services> = Pick<Services, Part>;
/** What it takes to find a room and admit a visitor, and what it takes to change one. */
export type RoomReading = Uses<"db" | "keyring" | "hub" | "rooms">;
export type RoomWriting = RoomReading & Uses<"roomQueue" | "features" | "storage" | "writer">;
