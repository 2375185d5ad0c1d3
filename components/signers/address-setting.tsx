import { useState, type ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Button } from "@/components/ui/button";
import { emailRequest } from "@/server/notices/notice.inputs";
import type { SeatPage } from "@/server/seats/seat.types";
import type { BrowserStanding, MailedCode } from "@/server/signers/signer.types";
import { CodeForm } from "./code-form";
import { SignerFacts } from "./signer-facts";

interface AddressFormProps {
  roomId: string;
  suggested: string;
  /** Gets null if no code was needed, because the caller's account has confirmed the address. */
  onSent: (mailed: MailedCode | null) => void;
}

function AddressForm({ roomId, suggested, onSent }: AddressFormProps): ReactNode {
  const { signers } = useTRPCClient();
  const form = useForm({
    schema: emailRequest,
    initial: { address: suggested },
    send: (fields) => signers.addAddress.mutate({ roomId, ...fields }),
    onSaved: onSent,
    asksBeforeLeaving: false,
  });
  return (
    <Form form={form} verb="Confirm this address">
      <TextField
        label="Your e-mail address"
        name="address"
        type="email"
        autoComplete="email"
        hint="We mail it a code. Once it is confirmed, it gets the agreement’s PDF and leads back to this seat, and the seat’s link alone can no longer approve."
      />
    </Form>
  );
}

/** Confirms, changes or removes the address that a seat's person signs with. */
export function AddressSetting({ page, standing }: { page: SeatPage; standing: BrowserStanding }): ReactNode {
  const { signers } = useTRPCClient();
  const { roomId, require } = page.room;
  const { confirmedEmail } = page.whoSigns.own;
  const [mailed, setMailed] = useState<MailedCode | null>(null);
  const [isChanging, setChanging] = useState(false);

  function onSent(sent: MailedCode | null): void {
    setMailed(sent);
    setChanging(false);
  }

  if (mailed) return <CodeForm {...{ roomId, mailed }} verb="Confirm" onClose={() => setMailed(null)} />;
  if (!confirmedEmail && !standing.canMail)
    return <p className="text-muted text-sm">This server sends no mail, so it cannot confirm an address.</p>;
  if (!confirmedEmail || isChanging) {
    const suggested = isChanging ? "" : (standing.invited?.email ?? standing.account?.email ?? "");
    return <AddressForm {...{ roomId, suggested, onSent }} />;
  }
  return (
    <div className="flex flex-col gap-3 wrap-anywhere">
      <SignerFacts of={{ confirmedEmail }} />
      <div className="flex flex-wrap gap-2">
        <Button variant="secondary" size="sm" onClick={() => setChanging(true)}>
          Use another address
        </Button>
        {!require?.includes("email") && (
          <ConfirmButton
            title="Remove your address?"
            consequence="It no longer locks this seat or leads back to it. A certificate that names it stays as it is."
            verb="Remove it"
            act={() => signers.removeAddress.mutate({ roomId })}
          >
            Remove the address
          </ConfirmButton>
        )}
      </div>
    </div>
  );
}
