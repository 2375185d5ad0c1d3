"use client";

import { useEffect, type ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { keepUnlockToken } from "@/components/api/unlock-tokens";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { keyIn, seatPath } from "@/components/seat/seat-address";
import { ButtonLink } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Row } from "@/components/ui/row";
import { emailRequest } from "@/server/notices/notice.inputs";
import type { FoundSeat } from "@/server/signers/signer.types";

export function AskForWayBack(): ReactNode {
  const { signers } = useTRPCClient();
  const form = useForm({
    schema: emailRequest,
    initial: { address: "" },
    send: (input) => signers.mailWayBack.mutate(input),
    asksBeforeLeaving: false,
  });
  return (
    <Form form={form} verb="Mail me a link" wide>
      <TextField label="E-mail" name="address" type="email" autoComplete="email" />
      {form.isSaved && <Notice tone="good">If a seat has confirmed this address, a link to it is on its way.</Notice>}
    </Form>
  );
}

/** Lists the seats of one address, and unlocks them in this browser. */
export function FoundSeats({ seats }: { seats: FoundSeat[] }): ReactNode {
  useEffect(() => {
    for (const { seatUrl, unlockToken } of seats) keepUnlockToken(keyIn(seatUrl), unlockToken);
  }, [seats]);
  if (seats.length === 0) return <p className="text-sm">No seat has this address any more.</p>;
  return (
    <ul className="divide-y">
      {seats.map(({ seatUrl, name, roomName }) => (
        <Row
          key={seatUrl}
          label={roomName ?? "Your copy of an agreement"}
          controls={
            <ButtonLink href={seatPath(keyIn(seatUrl))} size="sm">
              Open
            </ButtonLink>
          }
        >
          As <bdi>{name}</bdi>
        </Row>
      ))}
    </ul>
  );
}
