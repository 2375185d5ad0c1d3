import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { useRef } from "react";
import { attemptAt, type Attempt } from "@/components/api/attempt";
import { failureOf } from "@/components/api/failure";
import { useTRPCClient } from "@/components/api/trpc";
import type { Envelope } from "@/server/coordination/reply.types";
import type { RoomRef } from "@/server/room/access/access";
import { useRecord } from "./record-context";
import type { RecordApi } from "./use-record-reads";

export const OWNER_LABEL = "Room owner";

/** Placeholders that let a form pass its schema. `useRecordWrite` supplies the real values as it sends. */
export const UNSENT = { client_retry_id: "unsent", base_revision: 0 };

interface Writing {
  api: RecordApi;
  room: RoomRef & { asOwner: boolean };
  client_retry_id: string;
  base_revision: number;
}

/** A change to the record. Sending the same input again after a lost answer repeats the very same request. */
export function useRecordWrite<Input>(
  write: (writing: Writing, input: Input) => Promise<Envelope>,
  onDone?: () => void,
): UseMutationResult<Envelope, Error, Input> {
  const { coordination: api } = useTRPCClient();
  const { roomRef, author, overview, onWritten } = useRecord();
  const last = useRef<(Attempt & { base: number }) | null>(null);
  return useMutation({
    mutationFn(input: Input) {
      const attempt = attemptAt(input, last.current);
      const base = last.current?.key === attempt.key ? last.current.base : (overview?.published_revision ?? 0);
      last.current = { ...attempt, base };
      const room = { ...roomRef, asOwner: author?.as === "owner" };
      return write({ api, room, client_retry_id: attempt.key, base_revision: base }, input);
    },
    onError(error) {
      // A refusal stored nothing, so the next try starts from the record as it is then.
      if (failureOf(error).reason) last.current = null;
    },
    onSuccess(reply) {
      last.current = null;
      onWritten(reply.coordination_cursor);
      onDone?.();
    },
  });
}
