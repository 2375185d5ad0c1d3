import { useEffect, useReducer, useRef, useState, type Dispatch } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { useVisible } from "@/components/api/use-visible";
import type { RoomRef } from "@/server/room/access/access";
import { followRoom, type Connection } from "./follow-room";
import { transcriptReducer, type TranscriptAction, type TranscriptState } from "./transcript-state";

export interface LiveRoom extends TranscriptState {
  dispatch: Dispatch<TranscriptAction>;
  connection: Connection;
  /** Why the room can no longer be read, once that is so. */
  goneReason: string | null;
}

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

  return { ...state, dispatch, connection, goneReason };
}
