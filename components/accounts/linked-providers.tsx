"use client";

import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { usePageApi } from "@/components/api/use-page-api";
import type { Identity } from "@/server/accounts/account.inputs";

export function LinkedProviders({ identities }: { identities: Identity[] }): ReactNode {
  const { accounts } = usePageApi();
  if (identities.length === 0) return null;
  return (
    <ul className="bg-sheet divide-y rounded-lg border">
      {identities.map((identity) => (
        <li key={`${identity.issuer} ${identity.subject}`} className="flex items-center gap-3 px-3.5 py-2.5">
          <p className="min-w-0 grow text-sm">
            <span className="block truncate font-medium">{identity.issuer}</span>
            <span className="text-muted block truncate text-xs">Your id there: {identity.subject}</span>
          </p>
          <ConfirmButton
            title="Unlink this provider?"
            consequence={`${identity.issuer} will no longer sign you in, and your other browsers will be signed out.`}
            verb="Unlink it"
            act={() => accounts.unlink.mutate(identity)}
          >
            Unlink
          </ConfirmButton>
        </li>
      ))}
    </ul>
  );
}
