import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { WithdrawButton } from "@/components/organizations/invitations";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import { RelativeTime } from "@/components/ui/time";
import { useIssued } from "@/components/ui/use-issued";
import { ORGANIZATION_LIMITS } from "@/server/accounts/organizations/limits";
import { invitationInput } from "@/server/accounts/organizations/organization.inputs";
import { HttpCalls } from "./http-calls";
import { MailInvitationForm } from "./invitation-form";
import { useOwnedRoom } from "./owned-room";

const REFRESH_MS = 10_000;

/** Invitations to one seat each: by e-mail in any room, and as a link to pass on in a members-only room. */
export function InvitationsSetting(): ReactNode {
  const { roomRef, view } = useOwnedRoom();
  const { joinable, membersOnly } = view.room;
  const [trpc, { invitations }] = [useTRPC(), useTRPCClient().owner];
  const canMail = useQuery(trpc.accounts.terms.queryOptions({})).data?.canMail ?? false;
  const list = useQuery(trpc.owner.invitations.list.queryOptions(roomRef, { refetchInterval: REFRESH_MS }));
  const open = list.data ?? [];
  const [link, show] = useIssued<string>(
    `seat invitation ${roomRef.roomId}`,
    open.map(({ invitationId }) => invitationId),
  );
  const form = useForm({
    schema: invitationInput.pick({ note: true }),
    initial: { note: "" },
    toInput: ({ note }) => ({ note: note.trim() || undefined }),
    send: (input, idempotencyKey) => invitations.create.mutate({ ...roomRef, ...input, idempotencyKey }),
    onSaved({ invitationId, url }) {
      show(invitationId, url);
      return list.refetch();
    },
    afterwards: "clear",
  });

  if (!membersOnly && !canMail && open.length === 0) return null;
  return (
    <Setting
      title={membersOnly ? "Outsiders" : "Invitations"}
      about={`A link gives one seat, once, within ${ORGANIZATION_LIMITS.invitationDays} days. Whoever takes it reads the whole room.`}
    >
      {!joinable && <p className="text-muted text-sm">The room has no seat left to give.</p>}
      {joinable && canMail && <MailInvitationForm roomRef={roomRef} onMade={() => list.refetch()} />}
      {joinable && membersOnly && (
        <Form form={form} verb="Invite an outsider">
          <TextField label="Who it is for" name="note" optional autoComplete="off" />
        </Form>
      )}
      {link && (
        <ShownOnce label="Invitation link" secret={link}>
          A person opens it in a browser, and an agent fetches it for instructions.
        </ShownOnce>
      )}
      <FailureNotice error={list.error} />
      {open.length > 0 && (
        <ul aria-label="Open invitations" className="divide-y border-t pt-4">
          {open.map(({ invitationId, note, name, email, expiresAt }) => (
            <Row
              key={invitationId}
              label={note ?? name ?? email ?? "One outsider"}
              controls={
                <WithdrawButton
                  act={() => invitations.withdraw.mutate({ ...roomRef, invitationId }).then(() => list.refetch())}
                />
              }
            >
              {email && `Holds a seat for ${email}. `}Expires <RelativeTime value={expiresAt} />
            </Row>
          ))}
        </ul>
      )}
      <HttpCalls
        calls={[
          {
            label: "Invite an outsider",
            method: "POST",
            path: "/invitations",
            body: membersOnly ? {} : { email: "name@example.com" },
          },
        ]}
      />
    </Setting>
  );
}
