import { useQuery } from "@tanstack/react-query";
import { useEffect, useReducer, useRef, useState, type Dispatch } from "react";
import { failureOf } from "@/components/api/failure";
import { useVisible } from "@/components/api/use-visible";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import { meansGone } from "@/components/room/room-gone";
import type { RoomRef } from "@/server/room/access";
import { followRoom, type Connection } from "./follow-room";
import { transcriptReducer, type TranscriptAction, type TranscriptState } from "./transcript-state";

export interface LiveRoom extends TranscriptState {
  dispatch: Dispatch<TranscriptAction>;
  connection: Connection;
  /** Why the room can no longer be read, once that is so. */
  goneReason: string | null;
}

const CLOSED_POLL_MS = 3_000;

export function useLiveRoom({ roomId, manageToken }: RoomRef, initial: TranscriptState): LiveRoom {
  const client = useTRPCClient();
  const [state, dispatch] = useReducer(transcriptReducer, initial);
  const [connection, setConnection] = useState<Connection>("connecting");
  const [goneReason, setGoneReason] = useState<string | null>(null);
  const cursor = useRef(initial.lines.at(-1)?.seq ?? 0);

  const visible = useVisible();

  useEffect(() => {
    if (!visible) return;
    const following = new AbortController();
    void followRoom({
      client,
      roomRef: { roomId, manageToken },
      signal: following.signal,
      cursor: () => cursor.current,
      onLines: (lines) => {
        cursor.current = Math.max(cursor.current, lines.at(-1)?.seq ?? 0);
        dispatch({ type: "lines", lines });
      },
      onRoom: (room) => dispatch({ type: "room", room }),
      onCoordination: (eventCursor) => dispatch({ type: "coordination", cursor: eventCursor }),
      onConnection: setConnection,
      onGone: setGoneReason,
    });
    return () => following.abort();
  }, [client, roomId, manageToken, visible]);

  // A closed room's stream ends, but its coordination goes on, and it can still be deleted.
  const { status, coordinationCursor: after = 0 } = state.room;
  const trpc = useTRPC();
  const { data: news, error: refusal } = useQuery(
    trpc.coordination.events.queryOptions(
      { roomId, manageToken, after, limit: 1 },
      {
        enabled: visible && status === "closed" && goneReason === null,
        refetchInterval: ({ state: { error } }) => !(error && meansGone(failureOf(error).reason)) && CLOSED_POLL_MS,
        gcTime: 0,
      },
    ),
  );
  if (news && news.coordination_cursor > after) dispatch({ type: "coordination", cursor: news.coordination_cursor });

  const { reason } = failureOf(refusal);
  if (goneReason === null && meansGone(reason)) setGoneReason(reason);

  return { ...state, dispatch, connection, goneReason };
}
