import { useMutation } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import type { MessageView } from "@/server/room/message.types";
import type { RoomRef } from "@/server/room/access";
import { around, lineAnchor, seqOfHash } from "./line-address";

interface MarkedLineOptions {
  roomRef: RoomRef;
  initialSeq: number | undefined;
  onLines: (lines: MessageView[]) => void;
}

interface MarkedLine {
  markedSeq: number | undefined;
  mark: (seq: number) => void;
  error: unknown;
}

/** The line that the address points at, by its path or by `#line-12`: loaded, scrolled to and marked. */
export function useMarkedLine({ roomRef, initialSeq, onLines }: MarkedLineOptions): MarkedLine {
  const client = useTRPCClient();
  const [markedSeq, mark] = useState(initialSeq);
  const [destination, setDestination] = useState(initialSeq === undefined ? null : { seq: initialSeq });

  const reveal = useMutation({
    mutationFn: async (seq: number) => {
      if (document.getElementById(lineAnchor(seq))) return [];
      return (await client.messages.read.query({ ...roomRef, ...around(seq) })).messages;
    },
    onSuccess: (lines, seq) => {
      onLines(lines);
      mark(seq);
      setDestination({ seq });
    },
  });

  const followHash = useEffectEvent(() => {
    const seq = seqOfHash(location.hash);
    if (seq !== null) reveal.mutate(seq);
  });

  useEffect(() => {
    const onHashChange = (): void => followHash();
    onHashChange();
    addEventListener("hashchange", onHashChange);
    return () => removeEventListener("hashchange", onHashChange);
  }, []);

  useEffect(() => {
    if (!destination) return;
    // The lines above it change height when the fonts arrive.
    void document.fonts.ready.then(() => {
      const element = document.getElementById(lineAnchor(destination.seq));
      element?.scrollIntoView({ block: "start" });
      element?.focus({ preventScroll: true });
    });
  }, [destination]);

  return { markedSeq, mark, error: reveal.error };
}
