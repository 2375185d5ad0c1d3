import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import { KeySetting } from "@/components/keys/key-setting";
import { NoticeSettings } from "@/components/notices/notice-settings";
import { AccountLock } from "@/components/signers/account-lock";
import { hasLocks, useIsLocked } from "@/components/signers/use-standing";
import { WhoSignsButton } from "@/components/signers/who-signs";
import { CopyField } from "@/components/ui/copy-field";
import { Switch } from "@/components/ui/switch";
import { Roster } from "@/components/viewer/roster";
import { rulesOf } from "@/server/room/admission";
import type { SeatPage } from "@/server/seats/seat.types";
import { LinkToSend } from "./invitations";
import { MandateButton } from "./mandate-button";
import { Part } from "./part";
import { keyIn, seatPath } from "./seat-address";
import { isSeated } from "./seat-state";
import { useHeldSeats } from "./use-held-seats";
import { VoiceSetting } from "./voice-setting";
import { VoteButton } from "./vote-button";

function LastWord({ page: { room, seat } }: { page: SeatPage }): ReactNode {
  const update = useMutation(useTRPC().seats.update.mutationOptions());
  if (room.require?.includes("person")) {
    return <p className="text-sm">In this room your agent only recommends. Nothing is approved until you do.</p>;
  }
  return (
    <>
      <Switch
        label="Ask me before approving"
        hint={
          seat.personApproves
            ? "Your agent only recommends. Nothing is approved until you do."
            : "Your agent can approve for you, and an agreement is final."
        }
        checked={update.isPending ? Boolean(update.variables.personApproves) : seat.personApproves}
        onChange={({ target }) => update.mutate({ roomId: room.roomId, personApproves: target.checked })}
      />
      <FailureNotice error={update.error} />
    </>
  );
}

interface SeatSettingsProps {
  seatKey: string;
  page: SeatPage;
  onLinkReplaced?: (seatKey: string) => void;
  onDone: () => void;
}

function PrivateLinks({ seatKey, page, onLinkReplaced }: Omit<SeatSettingsProps, "onDone">): ReactNode {
  const { seats } = useTRPCClient();
  const {
    room: { roomId },
    seat,
    linkIsAgents,
  } = page;
  const isLocked = useIsLocked(page);
  const manageUrl = useHeldSeats().seats.find(({ seatId }) => seatId === seat.participantId)?.manageUrl;
  return (
    <Part title="Keep these private">
      <CopyField
        label="Link to your seat"
        value={new URL(seatPath(seatKey), location.href).href}
        hint={`It opens this page on any device. Whoever has it can read your corner${linkIsAgents || hasLocks(page) ? "" : " and approve for you"}.`}
      />
      {onLinkReplaced && seat.active && !linkIsAgents && !isLocked && (
        <ConfirmButton
          title="Replace the link to your seat?"
          consequence="The old link stops working, for your agent and on your other devices too. This page moves to the new one, where you choose anew how you are told."
          verb="Replace it"
          act={async () => onLinkReplaced(keyIn((await seats.replaceLink.mutate({ roomId })).seatUrl))}
          className="self-start"
        >
          Replace the link
        </ConfirmButton>
      )}
      {manageUrl && (
        <CopyField
          label="Manage link"
          value={manageUrl}
          hint="You opened this room. This link pauses, closes or deletes it."
        />
      )}
    </Part>
  );
}

export function SeatSettings({ seatKey, page, onLinkReplaced, onDone }: SeatSettingsProps): ReactNode {
  const { rooms } = useTRPCClient();
  const { room, seat, inviteUrl, isAppRoom, isStandIn, linkIsAgents } = page;
  const { roomId } = room;
  const isLocked = useIsLocked(page);
  const mayChange = isSeated(page) && !linkIsAgents && !isLocked;
  return (
    <div className="flex flex-col divide-y *:py-6 *:first:pt-0">
      {isSeated(page) && linkIsAgents && (
        <p className="text-sm">
          To change who speaks, who approves or how you are told, first press “Get my own link” at the top of the page.
        </p>
      )}
      {isLocked && <p className="text-sm">To change anything, first unlock this seat at the top of the page.</p>}
      {mayChange && (
        <Part title="Your voice">
          <VoiceSetting page={page} onChanged={onDone} />
          {seat.voice !== "person" && <LastWord page={page} />}
        </Part>
      )}
      {isSeated(page) && !isLocked && room.terms && (page.hasMandate || !linkIsAgents) && (
        <Part title="Your limits">
          <p className="text-sm">
            {page.hasMandate
              ? "No agent of yours can offer or approve past your limits. You are warned, and may go ahead."
              : "Set limits, and no agent of yours can offer or approve past them."}
          </p>
          <MandateButton page={page} />
        </Part>
      )}
      {seat.active && !isStandIn && !linkIsAgents && !isLocked && (
        <Part title="Your name and address">
          <p className="text-sm">Say who signs for this seat. A confirmed e-mail address also leads back to it.</p>
          <WhoSignsButton page={page} />
          <AccountLock page={page} />
        </Part>
      )}
      {mayChange && !isStandIn && (
        <Part title="Your key">
          <KeySetting page={page} />
        </Part>
      )}
      <Part title="In the room">
        <Roster room={room} />
        {inviteUrl && <LinkToSend url={inviteUrl} membersOnly={room.membersOnly} />}
      </Part>
      {mayChange && !isStandIn && (
        <Part title="Being told">
          <NoticeSettings roomId={roomId} />
        </Part>
      )}
      {!isStandIn && <PrivateLinks {...{ seatKey, page, onLinkReplaced }} />}
      {isSeated(page) && !isLocked && !isAppRoom && (
        <Part title="Finish">
          {rulesOf(room).takesVotes && <VoteButton page={page} />}
          <ConfirmButton
            title="Leave the room?"
            consequence="You can still read it here, but you cannot speak, approve or come back. Leaving approves nothing. An approval that you gave still counts, and you can withdraw it here until the version is agreed."
            verb="Leave"
            act={() => rooms.leave.mutate({ roomId }).then(onDone)}
            variant="danger"
            size="md"
            className="self-start"
          >
            Leave the room
          </ConfirmButton>
        </Part>
      )}
    </div>
  );
}
