import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { AddressState } from "@/components/accounts/address";
import { LinkedProviders } from "@/components/accounts/linked-providers";
import { NameForm } from "@/components/accounts/name-form";
import { PasswordForm } from "@/components/accounts/password-form";
import { ProviderButtons } from "@/components/accounts/provider-buttons";
import { SignInProblem } from "@/components/accounts/sign-in-problem";
import { Notice } from "@/components/ui/notice";
import { Setting } from "@/components/ui/setting";
import { AFTER_LINKING, pageOn } from "@/server/accounts/return-path";
import { serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = { title: "Account" };

export default async function AccountPage({ searchParams }: RouteProps): Promise<ReactNode> {
  const { accounts } = await serverCaller();
  const person = await accounts.me();
  if (!person) redirect(pageOn("/sign-in", "/account"));
  const [{ hasPassword, isConfirmed, identities }, { providers, canMail, passwordLogin }, { error }] =
    await Promise.all([accounts.waysIn(), accounts.terms({}), searchParams]);
  return (
    <div className="page-width max-w-4xl! pt-10 pb-24">
      <h1 className="font-serif text-4xl tracking-tight">Account</h1>
      <p className="text-muted mt-1 wrap-anywhere">{person.email}</p>
      <div className="double-rule mt-6" />
      <Setting
        title="Profile"
        about="Your colleagues see this name, and you speak under it in your organization's rooms."
      >
        <NameForm name={person.name} />
      </Setting>
      {canMail && person.email && (
        <Setting title="Address" about="Confirming it shows that mail about this account reaches you.">
          <AddressState isConfirmed={isConfirmed} />
        </Setting>
      )}
      {passwordLogin && (
        <Setting title="Password" about="A change signs you out everywhere else. Your access tokens keep working.">
          {hasPassword ? (
            <PasswordForm email={person.email} />
          ) : (
            <Notice>You sign in through a provider, so this account has no password.</Notice>
          )}
        </Setting>
      )}
      {providers.length + identities.length > 0 && (
        <Setting title="Providers" about="Each one that you link signs you in to this account.">
          <LinkedProviders identities={identities} />
          <SignInProblem reason={error?.toString()} />
          <div className="flex flex-wrap gap-2.5">
            <ProviderButtons providers={providers} verb="Link" returnTo={AFTER_LINKING} />
          </div>
        </Setting>
      )}
    </div>
  );
}
