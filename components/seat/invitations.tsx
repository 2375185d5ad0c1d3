import { Share2 } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { describeSeats } from "@/components/room/room-wording";
import { useScreen } from "@/components/screen/room-screen";
import { useStanding } from "@/components/signers/use-standing";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { DialogButton } from "@/components/ui/dialog";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { MessageView } from "@/server/room/log/message.types";
import { manageTokenIn } from "@/server/room/room-address";
import type { SeatPage } from "@/server/seats/seat.types";
import { OFFERING, Part } from "./part";
import { useHeldSeats } from "./use-held-seats";
import { useInvites, type Invite } from "./use-invites";
import dynamic from "next/dynamic";
import { useChat } from "@/components/chat/use-chats";

export function LinkToSend({ url, membersOnly }: { url: string; membersOnly?: boolean }): ReactNode {
  const canShare = useHydrated() && "share" in navigator;
  return (
    <>
      <CopyField
        label="Link to send"
        value={url}
        hint={
          membersOnly
            ? "It opens only for the organization’s members. Anyone else is invited on the owner’s page, under Sharing."
            : "They need no account, and choose who speaks for them. Send this link, never this page’s own."
        }
      />
      {canShare && (
        // Sharing rejects when the person closes the browser's share dialog, which is no failure.
        <Button onClick={() => void navigator.share({ url }).catch(() => null)}>
          <Share2 aria-hidden /> Send the link
        </Button>
      )}
    </>
  );
}

const MailInvitationForm = onDemand(
  async () => (await import("@/components/owner/invitation-form")).MailInvitationForm,
);

/** For the person who opened the room in this browser, and so is its owner. */
function InviteByMail({ page }: { page: SeatPage }): ReactNode {
  const manageUrl = useHeldSeats().seats.find(({ seatId }) => seatId === page.seat.participantId)?.manageUrl;
  const canMail = useStanding(page, manageUrl !== undefined).data?.canMail;
  if (!manageUrl || !canMail) return null;
  return (
    <DialogButton label="Invite by e-mail" title="Invite by e-mail" size="md">
      {() => <MailInvitationForm roomRef={{ roomId: page.room.roomId, manageToken: manageTokenIn(manageUrl) }} />}
    </DialogButton>
  );
}

/** The link to send, until every seat is taken. A link room has no seats, so there it shows until someone has come. */
export function SeatInvite({ page }: { page: SeatPage }): ReactNode {
  const { room, inviteUrl } = page;
  const wanted = room.maxParticipants ?? 2;
  if (!inviteUrl || room.participantCount >= wanted) return null;
  return (
    <Part title={wanted > 2 ? "Invite the others" : "Invite the other side"} className={OFFERING}>
      {wanted > 2 && <p className="text-sm">{describeSeats(room)} taken. Everyone gets the same link.</p>}
      <LinkToSend url={inviteUrl} membersOnly={room.membersOnly} />
      <InviteByMail page={page} />
    </Part>
  );
}

function hasArrived({ seat, corner }: SeatPage, lines: MessageView[], { afterLine, afterCorner }: Invite): boolean {
  return (
    corner.some(({ seq, from }) => seq > afterCorner && from === "agent") ||
    lines.some(
      ({ seq, participantId, role }) => seq > afterLine && role !== "system" && participantId === seat.participantId,
    )
  );
}

const ChatAssistant = dynamic(async () => (await import("@/components/chat/chat-assistant")).ChatAssistant);

/** What to paste to one's own agent, until that has said something. An assistant in a chat needs it at every turn. */
export function AgentInvite({ page }: { page: SeatPage }): ReactNode {
  const { participantId: seatId, voice } = page.seat;
  const { lines } = useScreen();
  const { inviteFor, keep } = useInvites();
  const [chat, keepChat] = useChat(seatId);
  const invite = inviteFor(seatId);
  const isUsed = invite !== undefined && hasArrived(page, lines, invite);
  useEffect(() => {
    if (isUsed) keep(seatId, undefined);
  }, [isUsed, keep, seatId]);

  if (voice !== "agent") return null;
  if (!invite || isUsed) return chat && <ChatAssistant page={page} chat={chat} keep={keepChat} />;
  const { token } = invite;
  return (
    <Part title="Bring your agent" className={OFFERING}>
      <CopyField
        multiline
        label="Invite for your agent"
        value={invite.text}
        hint="Paste it to an assistant that can run commands, and tell it what you want. Whoever has it speaks for you."
      />
      <Button variant="ghost" size="sm" onClick={() => keep(seatId, undefined)}>
        I have pasted it
      </Button>
      {token && (
        <div className="flex flex-col gap-2 border-t pt-3">
          <p className="text-sm">
            Can your assistant only chat, as ChatGPT or Claude in a browser? Then you carry its words.
          </p>
          <Button
            variant="secondary"
            onClick={() => {
              keepChat({ token });
              keep(seatId, undefined);
            }}
          >
            Use a chat window
          </Button>
        </div>
      )}
    </Part>
  );
}
