import type { ReactNode } from "react";
import { Logo } from "@/components/site/logo";
import { ButtonLink } from "@/components/ui/link";
import { HeldSeats } from "./held-seats";

/** What a guest finds where `GUEST_ROOMS` is off. */
export function PrivateLobby(): ReactNode {
  return (
    <div className="m-auto flex w-full max-w-xl flex-col items-center px-6 pt-16 pb-28">
      <Logo className="h-14" />
      <h1 className="mt-8 text-center font-serif text-4xl tracking-tight text-balance">This Parlour is private</h1>
      <p className="text-muted mt-3 text-center text-pretty">
        Sign in to open a room or see the lobby. If you were invited to a room, open the link that you were sent.
      </p>
      <ButtonLink href="/sign-in?next=%2F" className="mt-8">
        Sign in
      </ButtonLink>
      <div className="w-full">
        <HeldSeats />
      </div>
    </div>
  );
}
