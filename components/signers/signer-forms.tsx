import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { ownPartyOf } from "@/components/seat/seat-state";
import { Notice } from "@/components/ui/notice";
import { personDetails } from "@/server/room/participants/who-signs";
import type { SeatPage } from "@/server/seats/seat.types";
import { AddressSetting } from "./address-setting";
import { useStanding } from "./use-standing";

function DetailsForm({ page, invitedName }: { page: SeatPage; invitedName?: string | null }): ReactNode {
  const { signers } = useTRPCClient();
  const { name = invitedName ?? "", title = "", organization = "" } = page.whoSigns.own.declared ?? {};
  const form = useForm({
    schema: personDetails.nullable(),
    initial: { name, title, organization },
    // Emptying all three fields takes the person away.
    toInput: (typed) =>
      Object.values(typed).some((each) => each.trim())
        ? { name: typed.name, title: typed.title.trim() || null, organization: typed.organization.trim() || null }
        : null,
    send: (person) => signers.declare.mutate({ roomId: page.room.roomId, person }),
  });
  return (
    <Form form={form} verb="Save" saved="Saved.">
      <TextField label="Full name" name="name" autoComplete="name" />
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label="Title" name="title" optional autoComplete="organization-title" />
        <TextField label="Organization" name="organization" optional autoComplete="organization" />
      </div>
      <p className="text-muted -mt-2 text-xs">Nobody checks these three, so they are shown as declared by you.</p>
    </Form>
  );
}

/** Where a seat's person says who they are. */
export function SignerForms({ page }: { page: SeatPage }): ReactNode {
  const { data: standing, error } = useStanding(page);
  if (!standing) return <FailureNotice error={error} />;
  const hasOpenApproval = ownPartyOf(page)?.approved && !page.document?.agreed;
  return (
    <div className="flex flex-col gap-5">
      {hasOpenApproval && (
        <Notice tone="caution">A change here withdraws your seat’s approval. Give it again afterwards.</Notice>
      )}
      <DetailsForm page={page} invitedName={standing.invited?.name} />
      <div className="border-t pt-5">
        <AddressSetting {...{ page, standing }} />
      </div>
    </div>
  );
}
