"use client";

import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-dialog";
import { usePageApi } from "@/components/api/use-page-api";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { ShownOnce } from "@/components/ui/shown-once";
import { RelativeTime } from "@/components/ui/time";
import { useKept } from "@/components/ui/use-kept";
import type { AccountView } from "@/server/operator/operator.types";

interface NewSecret {
  label: string;
  secret: string;
  advice: string;
}

function Controls({ account, show }: { account: AccountView; show: (shown: NewSecret) => void }): ReactNode {
  const { userId: id, email, hasPassword, isSuspended, isOwn } = account;
  const { operator } = usePageApi();
  async function makeResetLink(): Promise<void> {
    const { url } = await operator.resetLink.mutate({ email });
    show({ label: "Reset link", secret: url, advice: `It sets the password of ${email}, once, within a day.` });
  }
  async function resetPassword(): Promise<void> {
    const { password } = await operator.resetPassword.mutate({ email });
    show({ label: "New password", secret: password, advice: `It signs in as ${email}.` });
  }
  const who = <bdi>{email || account.name}</bdi>;
  if (isSuspended) {
    return (
      <ConfirmButton
        title="Lift this suspension?"
        consequence={<>{who} can sign in again, and their access tokens and invitations work again.</>}
        verb="Lift the suspension"
        act={() => operator.unsuspend.mutate({ id })}
      >
        Unsuspend
      </ConfirmButton>
    );
  }
  return (
    <div className="flex flex-wrap gap-2">
      {hasPassword && (
        <>
          <ConfirmButton
            title="Make a reset link?"
            consequence={
              <>Whoever opens it can take over {who}, so make sure of who is asking. Until then nothing changes.</>
            }
            verb="Make the link"
            act={makeResetLink}
          >
            Reset link
          </ConfirmButton>
          <ConfirmButton
            title="Replace this password now?"
            consequence={
              isOwn ? (
                "You stay signed in here and are signed out everywhere else. Your providers are unlinked."
              ) : (
                <>{who} is signed out everywhere, and their providers are unlinked.</>
              )
            }
            verb="Replace the password"
            act={resetPassword}
          >
            New password
          </ConfirmButton>
        </>
      )}
      {!isOwn && (
        <ConfirmButton
          title="Suspend this account?"
          consequence={<>The sign-ins, access tokens and invitations of {who} stop at once. Their rooms stay.</>}
          verb="Suspend the account"
          act={() => operator.suspend.mutate({ id })}
        >
          Suspend
        </ConfirmButton>
      )}
    </div>
  );
}

interface AccountsProps {
  search: string;
  accounts: AccountView[];
  hasMore: boolean;
}

export function Accounts({ search, accounts, hasMore }: AccountsProps): ReactNode {
  const [shown, show] = useKept<NewSecret>("operator's hand-over");
  return (
    <Setting title="Accounts" about="Newest first. Only the command line names operators.">
      <form role="search" className="flex gap-2">
        <Input
          type="search"
          name="q"
          defaultValue={search}
          aria-label="Name, address or organization"
          placeholder="Name, address or organization"
        />
        <Button type="submit" variant="secondary">
          Search
        </Button>
      </form>
      {shown && (
        <ShownOnce label={shown.label} secret={shown.secret}>
          {shown.advice}
        </ShownOnce>
      )}
      <ul aria-label="Accounts" className="divide-y empty:hidden">
        {accounts.map((account) => (
          <Row
            key={account.userId}
            label={account.name}
            badge={
              <>
                {account.isOwn && <Badge>You</Badge>}
                {account.isOperator && <Badge>Operator</Badge>}
                {account.isSuspended && <Badge tone="danger">Suspended</Badge>}
              </>
            }
            controls={<Controls account={account} show={show} />}
          >
            <p>
              {account.email || "No address"} · {account.isConfirmed ? "confirmed" : "not confirmed"}
            </p>
            <p>
              <bdi>{account.organizations.join(", ") || "No organization"}</bdi> · joined{" "}
              <RelativeTime value={account.createdAt} />
            </p>
          </Row>
        ))}
      </ul>
      {accounts.length === 0 && <p className="text-muted text-sm">No account matches.</p>}
      {hasMore && <p className="text-muted text-sm">There are more: search to find them.</p>}
    </Setting>
  );
}
