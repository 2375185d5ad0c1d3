"use client";

import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { usePageApi } from "@/components/api/use-page-api";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { RelativeTime } from "@/components/ui/time";
import type { MyOrganization, TokenView } from "@/server/accounts/organizations/organization.types";
import { SCOPES, type Role } from "@/server/accounts/organizations/roles";
import { NewToken } from "./new-token";

const WHOSE: Record<Role, string> = {
  member: "Your tokens in this organization.",
  admin: "Your tokens, and those of the people whose role is member.",
  owner: "Everyone’s tokens in this organization.",
};

function TokenRow({ organizationId, token }: { organizationId: string; token: TokenView }): ReactNode {
  const { organizations } = usePageApi();
  const { tokenId, name, scopes, holder, expiresAt, isExpired, lastUsedAt } = token;
  const shownScopes = SCOPES.filter((scope) => scopes.includes(scope));
  return (
    <Row
      label={name}
      badge={isExpired && <Badge tone="caution">Expired</Badge>}
      controls={
        <ConfirmButton
          title="Revoke this token?"
          consequence={
            <>
              <bdi className="font-semibold">{name}</bdi> stops working at once, also for calls that are still open.
              This cannot be undone.
            </>
          }
          verb="Revoke the token"
          act={() => organizations.tokens.revoke.mutate({ organizationId, tokenId })}
        >
          Revoke
        </ConfirmButton>
      }
    >
      <p className="font-mono">{shownScopes.join(", ")}</p>
      <bdi>{holder.isYou ? "Yours" : holder.name}</bdi> · {lastUsedAt ? "Last used " : "Never used"}
      {lastUsedAt && <RelativeTime value={lastUsedAt} />} ·{" "}
      {expiresAt ? (isExpired ? "Expired " : "Expires ") : "Never expires"}
      {expiresAt && <RelativeTime value={expiresAt} />}
    </Row>
  );
}

export function Tokens({ organization, tokens }: { organization: MyOrganization; tokens: TokenView[] }): ReactNode {
  const { organizationId, role } = organization;
  return (
    <>
      <NewToken
        organization={organization}
        liveIds={tokens.flatMap(({ tokenId, isExpired }) => (isExpired ? [] : tokenId))}
      />
      <Setting title="Tokens" about={WHOSE[role]}>
        {tokens.length === 0 ? (
          <EmptyState title="No tokens yet" className="py-6">
            Make one for each script or agent, so that you can revoke it alone.
          </EmptyState>
        ) : (
          <ul className="divide-y">
            {tokens.map((token) => (
              <TokenRow key={token.tokenId} organizationId={organizationId} token={token} />
            ))}
          </ul>
        )}
      </Setting>
    </>
  );
}
