import { useEffect, useRef, useState } from "react";
import { failureOf, type Failure } from "@/components/api/failure";
import { createApi } from "@/components/api/trpc";
import { useVisible } from "@/components/api/use-visible";
import type { SeatPage } from "@/server/seats/seat.types";
import { meansSeatGone } from "./seat-gone";
import { lastSeqOf, mergePages } from "./seat-state";

const WAIT_SECONDS = 25;
/** Raising a budget changes no room, so nothing would end the wait. */
const SPENT_BUDGET_WAIT_SECONDS = 3;
const SILENCE_MS = 40_000;
const HIDDEN_PAUSE_MS = 10_000;
/** A closed room has no more to say, but it can still be deleted. */
const CLOSED_PAUSE_MS = 5_000;
const RETRY_PAUSE_MS = 1_500;

interface LiveSeat {
  page: SeatPage;
  isReconnecting: boolean;
  /** Why the link no longer opens the seat, once that is so. */
  ending: Failure | null;
}

const isOver = ({ lines, room }: SeatPage): boolean => room.status === "closed" && lastSeqOf(lines) >= room.latestSeq;

/** Follows a seat over one connection. A hidden tab holds none, and only looks in now and then. */
export function useSeatPage(seatKey: string, initial: SeatPage): LiveSeat {
  const [page, setPage] = useState(initial);
  const [isReconnecting, setReconnecting] = useState(false);
  const [ending, setEnding] = useState<Failure | null>(null);
  const latest = useRef(initial);
  const visible = useVisible();

  useEffect(() => {
    const { seats } = createApi(seatKey);
    const following = new AbortController();
    const isStopped = (): boolean => following.signal.aborted;
    let timer: ReturnType<typeof setTimeout> | undefined;

    async function look(mayWait: boolean): Promise<void> {
      const held = latest.current;
      const { stamp, lines, corner, hosted } = held;
      const seconds = hosted?.stuck?.canResume === false ? SPENT_BUDGET_WAIT_SECONDS : WAIT_SECONDS;
      const input = { stamp, since: lastSeqOf(lines), cornerSince: lastSeqOf(corner), wait: mayWait ? seconds : 0 };
      const signal = AbortSignal.any([following.signal, AbortSignal.timeout(SILENCE_MS)]);
      const next = (pause: number, waits: boolean): void => {
        timer = setTimeout(() => void look(visible && waits), visible ? pause : HIDDEN_PAUSE_MS);
      };
      try {
        const reply = await seats.open.query(input, { signal });
        if (isStopped()) return;
        latest.current = mergePages(held, reply);
        setPage(latest.current);
        setReconnecting(false);
        if (isOver(latest.current)) next(CLOSED_PAUSE_MS, false);
        else next(0, true);
      } catch (error) {
        if (isStopped()) return;
        const failure = failureOf(error);
        if (meansSeatGone(failure.reason)) {
          setEnding(failure);
          return;
        }
        setReconnecting(true);
        next(RETRY_PAUSE_MS, false);
      }
    }

    timer = setTimeout(() => void look(visible), visible ? 0 : HIDDEN_PAUSE_MS);
    return () => {
      following.abort();
      clearTimeout(timer);
    };
  }, [seatKey, visible]);

  return { page, isReconnecting, ending };
}
