"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { countOf } from "@/components/room/room-wording";
import { Button } from "@/components/ui/button";
import type { RoomRef } from "@/server/room/access/access";
import type { MessageView } from "@/server/room/log/message.types";
import type { Gap } from "./transcript-rows";

const PAGE_LINES = 200;

interface GapRowProps {
  roomRef: RoomRef;
  gap: Gap;
  onLines: (lines: MessageView[]) => void;
}

/** The button for lines that are not loaded. A gap at the top loads its last lines, and any other gap its first. */
export function GapRow({ roomRef, gap, onLines }: GapRowProps): ReactNode {
  const client = useTRPCClient();
  const missing = gap.before - gap.after - 1;
  const limit = Math.min(missing, PAGE_LINES);
  const atTop = gap.after === 0;
  const load = useMutation({
    mutationFn: async () => {
      const lines: MessageView[] = [];
      let since = atTop ? missing - limit : gap.after;
      // A page of long messages may end early.
      while (lines.length < limit) {
        const page = await client.messages.read.query({ ...roomRef, since, limit: limit - lines.length });
        lines.push(...page.messages);
        since = page.nextSince;
        if (!page.hasMore) break;
      }
      return lines;
    },
    onSuccess: onLines,
  });

  return (
    <div className="py-5">
      <div className="before:border-edge/60 after:border-edge/60 flex items-center gap-3 before:grow before:border-t before:border-dashed after:grow after:border-t after:border-dashed">
        <Button variant="secondary" size="sm" busy={load.isPending} onClick={() => load.mutate()}>
          {atTop ? "Show earlier lines" : "Show the next lines"}
        </Button>
        <span className="text-muted text-xs">{countOf(missing, "more line")}</span>
      </div>
      <FailureNotice error={load.error} className="mt-3" />
    </div>
  );
}
