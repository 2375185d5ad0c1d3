import type { Transaction } from "../platform/database/database";
import { KeyedQueue } from "../platform/keyed-queue";
import type { Platform } from "../platform/platform";
import { RoomDraft } from "./changes/room-draft";
import { RoomCache } from "./live/room-cache";
import { RecentPages } from "./log/recent-pages";
import { SharedCommit } from "./log/shared-commit";
import { Presence } from "./participants/presence";

/** What a feature adds to a change of any room. */
export interface CommitHook {
  /** Whether the hook has work for this change. It must make no query: a post that concerns no hook takes a fast path. */
  concerns(draft: RoomDraft): boolean;
  /** Runs under the room's lock, before the draft is stored, and may add to it. */
  run(tx: Transaction, draft: RoomDraft): Promise<void>;
}

/** All process-wide state. */
export interface Services extends Platform {
  rooms: RoomCache;
  /** Runs this process's changes to each room one after another. */
  roomQueue: KeyedQueue;
  sharedCommit: SharedCommit;
  recentPages: RecentPages;
  presence: Presence;
  /** All that the core knows of the features, in the order in which they run. wiring.ts lists them. */
  commitHooks: readonly CommitHook[];
}

/** A function names the services that it uses, so that its signature says what it can touch. */
export type Uses<Part extends keyof Services> = Pick<Services, Part>;
/** What it takes to find a room and admit a visitor, and what it takes to change one. */
export type RoomReading = Uses<"db" | "keyring" | "hub" | "rooms">;
export type RoomWriting = RoomReading & Uses<"roomQueue" | "commitHooks" | "storage" | "writer">;
