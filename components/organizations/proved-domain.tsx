"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { failureOf } from "@/components/api/failure";
import { usePageApi } from "@/components/api/use-page-api";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { PublishedKeys } from "@/components/keys/published-keys";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import { LocalTime } from "@/components/ui/time";
import type { MyOrganization } from "@/server/accounts/organizations/organization.types";
import { isAtLeast } from "@/server/accounts/organizations/roles";
import { domainInput, type DomainView } from "@/server/domains/domain.types";

function DomainForm({ organizationId }: { organizationId: string }): ReactNode {
  const { domains } = usePageApi();
  const form = useForm({
    schema: domainInput,
    initial: { organizationId, domain: "" },
    send: (input) => domains.set.mutate(input),
  });
  return (
    <Form form={form} verb="Add the domain">
      <TextField label="Your domain" name="domain" placeholder="example.com" inputMode="url" autoCapitalize="none" />
    </Form>
  );
}

function Standing({ proof: { domain, isProved, checkedAt, problem, lapsesAt } }: { proof: DomainView }): ReactNode {
  return (
    <>
      <p aria-live="polite" className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <span className="font-semibold wrap-anywhere">{domain}</span>
        <Badge tone={isProved ? "good" : "neutral"}>{isProved ? "Proved" : "Not proved"}</Badge>
        {checkedAt && (
          <span className="text-muted text-sm">
            Checked <LocalTime value={checkedAt} />
          </span>
        )}
      </p>
      {problem && (
        <Notice tone="caution" title="The last check found no proof">
          {problem}{" "}
          {lapsesAt ? (
            <>
              Unless it is back by <LocalTime value={lapsesAt} />, your seats lose the mark.
            </>
          ) : (
            "A new record can take a while to be seen, and Parlour keeps looking."
          )}
        </Notice>
      )}
    </>
  );
}

function ProofSteps({ organizationId, proof }: { organizationId: string; proof: DomainView }): ReactNode {
  const { domains } = usePageApi();
  const check = useMutation({ mutationFn: () => domains.check.mutate({ organizationId }) });
  return (
    <>
      <CopyField label="Publish this line" value={proof.line} hint="Leave it there: it is checked again every day." />
      <CopyField label="As a TXT record named" value={proof.recordName} />
      <CopyField label="Or in a file at" value={proof.fileUrl} />
      {check.error && <Notice tone="danger">{failureOf(check.error).message}</Notice>}
      <div className="flex flex-wrap gap-2">
        <Button busy={check.isPending} onClick={() => check.mutate()}>
          Check now
        </Button>
        <ConfirmButton
          variant="danger"
          size="md"
          title="Remove this domain?"
          consequence={<>Seats in open rooms stop showing {proof.domain}. Approvals already given keep it.</>}
          verb="Remove"
          act={() => domains.remove.mutate({ organizationId })}
        >
          Remove the domain
        </ConfirmButton>
      </div>
    </>
  );
}

interface ProvedDomainProps {
  organization: MyOrganization;
  proof: DomainView | null;
}

export function ProvedDomain({ organization: { organizationId, role }, proof }: ProvedDomainProps): ReactNode {
  return (
    <Setting
      title="Domain"
      about="Prove a domain, and the seats that your members take show it, in any room and in its certificate."
    >
      {proof && <Standing proof={proof} />}
      {!isAtLeast(role, "admin") ? (
        <p className="text-muted text-sm">An admin can {proof ? "change this" : "add one"}.</p>
      ) : proof ? (
        <ProofSteps organizationId={organizationId} proof={proof} />
      ) : (
        <DomainForm organizationId={organizationId} />
      )}
      {proof?.isProved && <PublishedKeys domain={proof.domain} />}
    </Setting>
  );
}
