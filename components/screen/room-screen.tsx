"use client";

import { createContext, use, type ReactNode } from "react";
import { failureOf, type Failure } from "@/components/api/failure";
import { UnsentDraft } from "@/components/composer/unsent-draft";
import { RoomGone } from "@/components/room/room-gone";
import type { Role } from "./role";
import type { Shown } from "./screen-reducer";
import { useLiveRoom, type LiveRoom } from "./use-live-room";

const ScreenContext = createContext<(LiveRoom & { role: Role }) | null>(null);

export function useScreen(): LiveRoom & { role: Role } {
  const screen = use(ScreenContext);
  if (!screen) throw new Error("useScreen needs a RoomScreen above it.");
  return screen;
}

interface RoomScreenProps {
  role: Role;
  /** What the server rendered. It is read once, so another room needs another `key`. */
  initial: Shown;
  /** Replaces the usual page for a room that is gone. If it returns null, the panels stay. */
  whenGone?: (failure: Failure) => ReactNode;
  /** The role's own panels. They place `Conversation` and `ConnectionState`, and read the rest with `useScreen`. */
  children: ReactNode;
}

/** Every page of a room is inside one of these, which follows the room for it. */
export function RoomScreen({ role, initial, whenGone, children }: RoomScreenProps): ReactNode {
  const live = useLiveRoom(role, initial);
  const panels = <ScreenContext value={{ ...live, role }}>{children}</ScreenContext>;
  if (live.connection !== "gone") return panels;
  const failure = failureOf(live.error);
  if (whenGone) return whenGone(failure) ?? panels;
  return (
    <>
      <RoomGone reason={failure.reason ?? ""} />
      <div className="page-width max-w-2xl">
        <UnsentDraft draftKey={live.room.roomId} />
      </div>
    </>
  );
}
