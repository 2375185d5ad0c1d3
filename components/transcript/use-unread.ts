import { useEffect, useEffectEvent, useState } from "react";
import useLocalStorageState from "use-local-storage-state";
import { useTRPCClient } from "@/components/api/trpc";
import { useVisible } from "@/components/api/use-visible";
import type { RoomRef } from "@/server/room/access/access";

/** The lines that came while the reader was away. */
export interface Unread {
  first: number;
  count: number;
}

/** This browser keeps how far the room had got when it was last in view. A first visit has nothing unread. */
export function useUnread(roomRef: RoomRef, latestSeq: number): Unread | null {
  const client = useTRPCClient();
  const visible = useVisible();
  const [seen, setSeen] = useLocalStorageState<number | undefined>(`parlour:seen:${roomRef.roomId}`);
  const [unread, setUnread] = useState<Unread | null>(null);

  // A hidden tab has stopped following the room, so only the server knows how much it has missed.
  const onReturn = useEffectEvent(() => {
    if (seen === undefined) return;
    void client.messages.read
      .query({ ...roomRef, last: 1 })
      .catch(() => ({ latestSeq }))
      .then((now) => now.latestSeq > seen && setUnread({ first: seen + 1, count: now.latestSeq - seen }));
  });

  useEffect(() => {
    if (visible) onReturn();
  }, [visible]);

  useEffect(() => {
    if (visible) setSeen((earlier = 0) => Math.max(earlier, latestSeq));
  }, [visible, latestSeq, setSeen]);

  return unread;
}
