import { useMutation } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState, type RefObject } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import type { RoomRef } from "@/server/room/access/access";
import type { MessageView } from "@/server/room/log/message.types";
import { around, seqOfHash } from "./line-address";
import type { Scroller } from "./scroller";

interface MarkedLineOptions {
  roomRef: RoomRef;
  scroller: RefObject<Scroller | null>;
  initialSeq?: number;
  /** Receives the lines that had to be loaded. A transcript that holds every line leaves it out. */
  onLines?: (lines: MessageView[]) => void;
}

interface MarkedLine {
  markedSeq: number | undefined;
  mark: (seq: number) => void;
  jumpTo: (seq: number) => void;
  error: unknown;
}

/** Loads, scrolls to and highlights one line, which the page's path, a hash such as `#line-12` or `jumpTo` names. */
export function useMarkedLine({ roomRef, scroller, initialSeq, onLines }: MarkedLineOptions): MarkedLine {
  const client = useTRPCClient();
  const [markedSeq, mark] = useState(initialSeq);
  const [destination, setDestination] = useState(initialSeq === undefined ? null : { seq: initialSeq });

  const reveal = useMutation({
    mutationFn: async (seq: number) => {
      if (!onLines || scroller.current?.lineAt(seq)) return [];
      return (await client.messages.read.query({ ...roomRef, ...around(seq) })).messages;
    },
    onSuccess: (lines, seq) => {
      onLines?.(lines);
      mark(seq);
      setDestination({ seq });
    },
  });

  const followHash = useEffectEvent(() => {
    const seq = seqOfHash(location.hash);
    if (seq !== null) reveal.mutate(seq);
  });

  // A link to the address that the page already has changes no hash, so it would work only once.
  const followLink = useEffectEvent((event: MouseEvent) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const seq = seqOfHash(link?.getAttribute("href") ?? "");
    if (!link || seq === null || !scroller.current?.contains(link)) return;
    if (event.metaKey || event.ctrlKey || event.shiftKey || link.hash !== location.hash) return;
    event.preventDefault();
    reveal.mutate(seq);
  });

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const onHashChange = (): void => followHash();
    onHashChange();
    addEventListener("hashchange", onHashChange, { signal });
    addEventListener("click", (event) => followLink(event), { signal });
    return () => listening.abort();
  }, []);

  useEffect(() => {
    if (!destination) return;
    // The lines above it change height when the fonts arrive.
    void document.fonts.ready.then(() => {
      const element = scroller.current?.lineAt(destination.seq);
      element?.scrollIntoView({ block: "start" });
      element?.focus({ preventScroll: true });
    });
  }, [destination, scroller]);

  return { markedSeq, mark, jumpTo: reveal.mutate, error: reveal.error };
}
