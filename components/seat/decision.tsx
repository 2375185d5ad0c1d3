import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { DocumentView } from "@/server/documents/document.types";
import type { SeatState } from "@/server/seats/seat.types";

interface DecisionProps {
  page: SeatState;
  /** The version whose words are on screen. */
  shown: DocumentView;
  /** The newest version that the person knows has come. */
  noticed: number;
  onNotice: () => void;
  onApproved: () => void;
}

/** Approves or withdraws the version on screen. The button waits until one that has just arrived is noticed. */
export function Decision({ page, shown, noticed, onNotice, onApproved }: DecisionProps): ReactNode {
  const { room, seat, document: newest, awaitsMyApproval } = page;
  const { roomId, paused } = room;
  const { version } = shown;
  const decide = useMutation(useTRPC().documents.approve.mutationOptions());
  const mine = newest?.parties.find(({ name }) => name === seat.displayName);
  if (!newest || !mine || newest.agreed) return null;

  const isNewest = version === newest.version;
  const isUnnoticed = isNewest && version > noticed;
  const isLast = newest.parties.length > 1 && newest.parties.every((party) => party.approved || party === mine);
  const error = decide.variables?.version === version ? decide.error : null;
  return (
    <div className="flex flex-col gap-2">
      {awaitsMyApproval ? (
        <>
          <Button
            key="approve"
            busy={decide.isPending}
            disabled={!isNewest || isUnnoticed || paused}
            onClick={() => decide.mutate({ roomId, version }, { onSuccess: onApproved })}
            className="h-12 text-base"
          >
            <Check aria-hidden /> {isUnnoticed ? "Approve" : `Approve version ${version}`}
          </Button>
          {isUnnoticed ? (
            <Notice tone="caution" title={`Version ${version} has replaced version ${noticed}.`}>
              <p>
                <bdi>{shown.author}</bdi> wrote it while this page was open. Read what changed, above.
              </p>
              <Button variant="secondary" size="sm" onClick={onNotice} className="mt-2">
                I have read version {version}
              </Button>
            </Notice>
          ) : (
            <p className="text-muted text-center text-xs">
              {!isNewest
                ? `Only the newest version, ${newest.version}, can be approved.`
                : isLast
                  ? "Yours is the last approval, so it makes these words final."
                  : "You can withdraw it until everyone has approved."}
            </p>
          )}
        </>
      ) : (
        isNewest && (
          <Button
            key="withdraw"
            variant="secondary"
            busy={decide.isPending}
            disabled={paused}
            onClick={() => decide.mutate({ roomId, version, approve: false })}
          >
            Withdraw my approval
          </Button>
        )
      )}
      <FailureNotice error={error} />
    </div>
  );
}
