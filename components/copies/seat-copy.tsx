"use client";

import { useState, type ReactNode } from "react";
import { ApiProvider } from "@/components/api/api-provider";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { createApi } from "@/components/api/trpc";
import { SeatTab } from "@/components/seat/seat-tab";
import { DeadEnd } from "@/components/site/dead-end";
import { Notice } from "@/components/ui/notice";
import { LocalTime } from "@/components/ui/time";
import type { CopyView } from "@/server/copies/copy.types";
import { CopyVersions } from "./copy-versions";

/** A seat's page once the room is gone, or has shut the seat out: the party's own copy of what it agreed. */
export function SeatCopy({ seatKey, copy }: { seatKey: string; copy: CopyView }): ReactNode {
  const { roomId, name, keptUntil, endsForParty } = copy;
  const [isGivenUp, setGivenUp] = useState(false);

  async function giveUp(): Promise<void> {
    await createApi(seatKey).copies.giveUp.mutate({ roomId });
    setGivenUp(true);
  }

  return (
    <ApiProvider token={seatKey}>
      <SeatTab roomName="Your copy" attention={null} />
      {isGivenUp ? (
        <DeadEnd title="You have given up your copy">
          This link opens nothing now. A PDF or a certificate that you downloaded still verifies.
        </DeadEnd>
      ) : (
        <div className="mx-auto flex w-full max-w-2xl flex-col gap-5 px-4 pt-8 pb-20">
          <div>
            <h1 className="font-serif text-3xl/tight tracking-tight">Your copy of the agreement</h1>
            <p className="text-muted mt-1 mb-3 text-sm wrap-anywhere">
              Kept for <bdi className="text-ink font-semibold">{name}</bdi>
            </p>
            <div className="double-rule" />
          </div>
          <Notice
            className="print:hidden"
            title={
              <>
                Your copy is kept until <LocalTime value={keptUntil} />.
              </>
            }
          >
            The room is gone, or no longer open to you. Download the PDF before then: it holds your proof.
          </Notice>
          <CopyVersions copy={copy} />
          <ConfirmButton
            title="Give up your copy?"
            consequence={
              endsForParty
                ? "Neither you nor your agent can open it again, so download it first. The other parties keep theirs. This cannot be undone."
                : "This link stops opening it, which cannot be undone. The copy itself is still kept for the party."
            }
            verb="Give it up"
            act={giveUp}
            className="self-start print:hidden"
          >
            Give up my copy
          </ConfirmButton>
        </div>
      )}
    </ApiProvider>
  );
}
