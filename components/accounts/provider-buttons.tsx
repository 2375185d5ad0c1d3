"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { Button } from "@/components/ui/button";
import { afterProvider, type ReturnPath } from "@/server/accounts/return-path";
import type { SignInTerms } from "@/server/accounts/sign-in-terms";
import { signInWithProvider } from "./auth-client";

type Providers = SignInTerms["providers"];

interface ProviderButtonsProps {
  providers: Providers;
  /** The words before each provider's name, such as "Continue with". */
  verb: string;
  returnTo: string;
}

export function ProviderButtons({ providers, verb, returnTo }: ProviderButtonsProps): ReactNode {
  const start = useMutation({ mutationFn: (id: string) => signInWithProvider(id, returnTo) });
  return (
    <>
      {providers.map(({ id, name }) => (
        <Button
          key={id}
          variant="secondary"
          busy={start.isPending && start.variables === id}
          onClick={() => start.mutate(id)}
          className="max-w-full"
        >
          <span className="truncate">
            {verb} {name}
          </span>
        </Button>
      ))}
      <FailureNotice error={start.error} />
    </>
  );
}

/** The providers' buttons on the sign-in and sign-up pages, with an "or" if a password form follows. */
export function ProviderChoice({ terms, returnPath }: { terms: SignInTerms; returnPath: ReturnPath }): ReactNode {
  const { providers, passwordLogin } = terms;
  if (providers.length === 0) return null;
  return (
    <div className="mb-4 flex flex-col gap-2.5">
      <ProviderButtons providers={providers} verb="Continue with" returnTo={afterProvider(returnPath)} />
      {passwordLogin && (
        <p className="text-muted mt-2 flex items-center gap-3 text-xs">
          <span className="grow border-t" />
          or
          <span className="grow border-t" />
        </p>
      )}
    </div>
  );
}
