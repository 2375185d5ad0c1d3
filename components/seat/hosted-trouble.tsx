import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { HostedState } from "@/server/seats/seat.types";
import { SLOW_SECONDS, useSecondsSince } from "./slow-call";

const STOPS = {
  gave_up: "Your agent sees no way to agree.",
  turn_limit: "Your agent has used its turns, and waits for you to say go on.",
  token_budget: "Your agent stopped when its budget ran out.",
  model_failed: "Your agent stopped because its model failed.",
};

interface Trouble {
  roomId: string;
  /** Parlour calls the agent itself, and knows nothing of its model. */
  isRemote: boolean;
}

const spanOf = (seconds: number): string => (seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`);

function Prod({ roomId, children }: { roomId: string; children: string }): ReactNode {
  const prod = useMutation(useTRPC().seats.tryNow.mutationOptions());
  return (
    <>
      <Button
        variant="secondary"
        size="sm"
        busy={prod.isPending}
        onClick={() => prod.mutate({ roomId })}
        className="mt-2"
      >
        {children}
      </Button>
      <FailureNotice error={prod.error} className="mt-2" />
    </>
  );
}

function SlowCall({ roomId, call, isRemote }: Trouble & { call: NonNullable<HostedState["call"]> }): ReactNode {
  const { at, lastFailure } = call;
  const elapsed = useSecondsSince(at);
  if (!lastFailure && elapsed < SLOW_SECONDS) return null;
  const called = isRemote ? "agent" : "agent’s model";
  return (
    <Notice
      tone="caution"
      title={lastFailure ? `The last call to your ${called} failed.` : `Your ${called} is slow to answer.`}
    >
      {lastFailure && <p>{lastFailure}</p>}
      <p aria-live="off" className="tabular-nums">
        {elapsed < 0
          ? `The next try is in ${spanOf(-elapsed)}.`
          : `This try has waited ${spanOf(elapsed)} for an answer.`}
      </p>
      <Prod roomId={roomId}>Try now</Prod>
    </Notice>
  );
}

/** Says why a hosted voice is silent, and offers a way to get it going again. */
export function HostedTrouble({
  roomId,
  isRemote,
  hosted: { stuck, call },
}: Trouble & { hosted: HostedState }): ReactNode {
  if (!stuck) return call && <SlowCall roomId={roomId} call={call} isRemote={isRemote} />;
  return (
    <Notice
      tone="caution"
      title={isRemote && stuck.reason === "model_failed" ? "The calls to your agent failed." : STOPS[stuck.reason]}
    >
      <p>{stuck.detail}</p>
      {stuck.canResume ? (
        <Prod roomId={roomId}>Resume</Prod>
      ) : (
        <p>It can go on once there is a budget again. Until then you can take the seat back.</p>
      )}
    </Notice>
  );
}
