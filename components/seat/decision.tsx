import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC } from "@/components/api/trpc";
import { OpenPoints, usePointsSeen } from "@/components/comments/open-points";
import { usePasskeyObstacle } from "@/components/keys/passkey-obstacle";
import { mustSign, useApproval } from "@/components/keys/signing";
import { SigningChoices } from "@/components/keys/signing-choices";
import { isAgreed } from "@/components/room/room-wording";
import { needsAddress, useIsLocked } from "@/components/signers/use-standing";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { DocumentView, VersionSummary } from "@/server/documents/document.types";
import type { SeatPage } from "@/server/seats/seat.types";
import { PastLimits } from "./past-limits";
import { ownPartyOf } from "./seat-state";

/** What approving would do, or why it cannot be done. */
function hintFor(page: SeatPage, newest: VersionSummary, shownVersion: number, arePointsSeen: boolean): string {
  if (shownVersion !== newest.version) return `Only the newest version, ${newest.version}, can be approved.`;
  if (page.linkIsAgents) return "To approve, first get a link of your own, at the top of this page.";
  if (needsAddress(page)) return "To approve, first confirm an e-mail address under “Who signs”.";
  if (!arePointsSeen) return "To approve, first confirm that you have seen the open points.";
  const others = newest.parties.filter(({ id }) => id !== page.seat.participantId);
  const isLast = others.length > 0 && others.every(({ approved }) => approved) && !newest.unmet;
  return isLast
    ? "Yours is the last approval, so it makes these words final."
    : "You can withdraw it until the version is agreed.";
}

interface DecisionProps {
  page: SeatPage;
  /** The version whose words are on screen. */
  shown: DocumentView;
  /** The newest version whose arrival the person has acknowledged. */
  noticed: number;
  onNotice: () => void;
  onApproved: () => void;
}

/** Approves, declines or withdraws from the version on screen. A version that has just arrived must be acknowledged first. */
export function Decision({ page, shown, noticed, onNotice, onApproved }: DecisionProps): ReactNode {
  const { room, seat, document: newest, pastLimits, linkIsAgents } = page;
  const { roomId, paused } = room;
  const { version } = shown;
  const { documents } = useTRPC();
  const approve = useApproval(page, shown);
  const passkeyObstacle = usePasskeyObstacle();
  const refuse = useMutation(documents.approve.mutationOptions());
  const points = usePointsSeen();
  const isLocked = useIsLocked(page) ?? false;
  const mine = ownPartyOf(page);
  if (!newest || !mine || newest.agreed || room.status === "closed") return null;

  if (room.terms && !newest.values)
    return (
      <p className="text-muted text-center text-xs">This text can be approved once an offer has filled in its terms.</p>
    );

  const isNewest = version === newest.version;
  const isUnnoticed = isNewest && version > noticed;
  const latest = approve.submittedAt > refuse.submittedAt ? approve : refuse;
  const failure = latest.variables?.version === version && <FailureNotice error={latest.error} />;
  const refusal = (verb: string): ReactNode => (
    <Button
      key={verb}
      variant="secondary"
      busy={refuse.isPending}
      onClick={() => refuse.mutate({ roomId, version, approve: false })}
    >
      {verb}
    </Button>
  );

  // A withdrawal is always accepted, so neither a pause nor having left takes its button away.
  if (mine.approved) {
    return (
      <div className="flex flex-col gap-2">
        {isNewest && refusal("Withdraw my approval")}
        {failure}
      </div>
    );
  }
  if (!seat.active) return null;
  const signs = mustSign(page);
  const cannotApprove =
    !isNewest || isUnnoticed || paused || !points.areAllSeen || linkIsAgents || isLocked || needsAddress(page);
  const send = (withPasskey: boolean): void =>
    approve.mutate({ roomId, version, withPasskey, commentsSeen: points.commentsSeen }, { onSuccess: onApproved });
  return (
    <div className="flex flex-col gap-2">
      {isNewest && mine.declined && <Notice>You declined this amendment. You can still approve it.</Notice>}
      {isNewest && <OpenPoints {...points} />}
      {isNewest && <PastLimits subject={`Version ${version}`} limits={pastLimits} />}
      <Button
        variant={mine.declined ? "secondary" : "primary"}
        busy={approve.isPending}
        disabled={cannotApprove || (signs && (passkeyObstacle !== null || page.isStandIn))}
        onClick={() => send(signs)}
        className="h-12 text-base"
      >
        <Check aria-hidden /> {isUnnoticed ? "Approve" : `Approve version ${version}`}
        {signs && " with a passkey"}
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
          {isLocked
            ? "To approve, first unlock this seat, at the top of this page."
            : hintFor(page, newest, version, points.areAllSeen)}
        </p>
      )}
      {isNewest && <SigningChoices page={page} disabled={cannotApprove || approve.isPending} onApprove={send} />}
      {isNewest && isAgreed(room) && !isLocked && !mine.declined && refusal("Decline the amendment")}
      {failure}
    </div>
  );
}
