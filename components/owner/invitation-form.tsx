import { useState, type ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Notice } from "@/components/ui/notice";
import { seatInvitationRequest } from "@/server/owner/invitation.inputs";
import type { IssuedSeatInvitation } from "@/server/owner/seat-invitations";
import { emailAddress } from "@/server/platform/email-address";
import type { RoomRef } from "@/server/room/access/access";

const mailedInvitation = seatInvitationRequest.extend({ email: emailAddress });

interface MailInvitationFormProps {
  roomRef: RoomRef;
  onMade?: (made: IssuedSeatInvitation) => unknown;
}

/** The room's owner invites one named person by e-mail. */
export function MailInvitationForm({ roomRef, onMade }: MailInvitationFormProps): ReactNode {
  const { invitations } = useTRPCClient().owner;
  const [made, setMade] = useState<IssuedSeatInvitation>();
  const form = useForm({
    schema: mailedInvitation,
    initial: { name: "", email: "" },
    toInput: ({ name, email }) => ({ email, name: name.trim() || undefined }),
    send: (input, idempotencyKey) => invitations.create.mutate({ ...roomRef, ...input, idempotencyKey }),
    onSaved(invitation) {
      setMade(invitation);
      return onMade?.(invitation);
    },
    afterwards: "clear",
  });
  return (
    <Form form={form} verb="Mail the invitation">
      <TextField label="Their full name" name="name" optional autoComplete="off" />
      <TextField
        label="Their e-mail address"
        name="email"
        type="email"
        autoComplete="off"
        hint="One seat is held for them, until they take it or the invitation ends."
      />
      {made?.mail && (
        <Notice tone={made.mail.failure ? "caution" : "good"}>
          {made.mail.failure
            ? `${made.mail.failure} The seat is held all the same. You can pass this link on yourself: ${made.url}`
            : `The invitation is mailed to ${made.mail.to}.`}
        </Notice>
      )}
    </Form>
  );
}
