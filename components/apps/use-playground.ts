import { useEffect, useRef, useState } from "react";
import { failureOf } from "@/components/api/failure";
import { useTRPCClient } from "@/components/api/trpc";
import { useVisible } from "@/components/api/use-visible";
import { lastSeqOf, mergePages } from "@/components/seat/seat-state";
import type { AppView } from "@/server/apps/app.types";
import type { PlaygroundPage } from "@/server/dashboard/playground.router";

const WAIT_SECONDS = 25;
const SILENCE_MS = 40_000;
const RETRY_PAUSE_MS = 1_500;

function merged(held: PlaygroundPage, next: PlaygroundPage): PlaygroundPage {
  return {
    ...next,
    lines: next.lines.length > 0 ? [...held.lines, ...next.lines] : held.lines,
    seats: next.seats.map(({ seatKey, page }, position) => ({
      seatKey,
      page: mergePages(held.seats[position]?.page ?? page, page),
    })),
  };
}

/** Follows a room, with both its seats, over one connection. A hidden tab holds none. A refusal ends it. */
export function usePlayground(
  { appId, canManage }: AppView,
  initial: PlaygroundPage,
): { page: PlaygroundPage; error: unknown } {
  const [{ playground }, visible] = [useTRPCClient(), useVisible()];
  const [state, setState] = useState<{ page: PlaygroundPage; error: unknown }>({ page: initial, error: null });
  const latest = useRef(initial);

  useEffect(() => {
    if (!visible) return;
    const following = new AbortController();
    const isStopped = (): boolean => following.signal.aborted;
    let timer: ReturnType<typeof setTimeout> | undefined;

    async function look(wait: number): Promise<void> {
      const { room, stamp, lines, seats } = latest.current;
      const cursors = { since: lastSeqOf(lines), cornerSince: seats.map(({ page }) => lastSeqOf(page.corner)) };
      const input = { appId, id: room.id, stamp, wait, ...cursors };
      const options = { signal: AbortSignal.any([following.signal, AbortSignal.timeout(SILENCE_MS)]) };
      try {
        const reply = await (canManage ? playground.sit.query(input, options) : playground.watch.query(input, options));
        if (isStopped()) return;
        latest.current = merged(latest.current, reply);
        setState({ page: latest.current, error: null });
        void look(WAIT_SECONDS);
      } catch (error) {
        if (isStopped()) return;
        const isFinal = /_not_found$|^role_too_low$|_required$/.test(failureOf(error).reason ?? "");
        // Whoever has lost their role is no longer shown the corners.
        setState({ page: isFinal ? { ...latest.current, seats: [] } : latest.current, error });
        if (!isFinal) timer = setTimeout(() => void look(0), RETRY_PAUSE_MS);
      }
    }

    void look(WAIT_SECONDS);
    return () => {
      following.abort();
      clearTimeout(timer);
    };
  }, [appId, canManage, playground, visible]);

  return state;
}
