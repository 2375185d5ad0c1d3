"use client";

import { useMutation } from "@tanstack/react-query";
import { ChevronDown, CircleUserRound, LayoutList, LogIn, LogOut, ServerCog } from "lucide-react";
import { usePathname } from "next/navigation";
import { useId, useRef, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { Button } from "@/components/ui/button";
import { ButtonLink } from "@/components/ui/link";
import { NeedsScript } from "@/components/ui/needs-script";
import { pageOn } from "@/server/accounts/return-path";
import { signOut } from "./auth-client";

interface Person {
  name: string;
  email: string;
  isOperator?: boolean;
}

const SIGN_IN_PAGES = /^\/(?:sign-in|sign-up|forgot-password|reset-password\/.*)$/;
const ITEM = { variant: "ghost", className: "text-ink w-full justify-start px-3" } as const;

function GuestLinks(): ReactNode {
  const path = usePathname();
  return (
    <>
      <ButtonLink href="/dashboard" variant="ghost" size="sm">
        <LayoutList aria-hidden className="sm:hidden" />
        <span className="max-sm:sr-only">Your rooms</span>
      </ButtonLink>
      {!SIGN_IN_PAGES.test(path) && (
        <ButtonLink href={path === "/" ? "/sign-in" : pageOn("/sign-in", path)} variant="secondary" size="sm">
          <LogIn aria-hidden className="min-[23rem]:hidden" />
          <span className="max-[23rem]:sr-only">Sign in</span>
        </ButtonLink>
      )}
    </>
  );
}

function PersonMenu({ name, email, isOperator }: Person): ReactNode {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const leave = useMutation({ mutationFn: signOut });
  const close = (): void => menu.current?.hidePopover();
  return (
    <>
      <Button variant="secondary" size="sm" popoverTarget={id}>
        <CircleUserRound aria-hidden />
        <span className="sr-only">Account menu: </span>
        <bdi className="max-w-40 truncate max-sm:sr-only">{name}</bdi>
        <ChevronDown aria-hidden className="text-muted" />
      </Button>
      {/* As wide as the header, so that the menu hangs from its far end. */}
      <div
        id={id}
        ref={menu}
        popover="auto"
        className="page-width text-ink pointer-events-none absolute top-13 overflow-visible bg-transparent"
      >
        <div className="bg-sheet shadow-sheet pointer-events-auto ms-auto w-60 rounded-xl border p-1.5">
          <p className="mb-1.5 border-b px-3 pt-2 pb-3 text-sm">
            <bdi className="block truncate font-medium">{name}</bdi>
            <span className="text-muted block truncate text-xs">{email}</span>
          </p>
          <ButtonLink href="/dashboard" onClick={close} {...ITEM}>
            <LayoutList aria-hidden /> Dashboard
          </ButtonLink>
          <ButtonLink href="/account" onClick={close} {...ITEM}>
            <CircleUserRound aria-hidden /> Account
          </ButtonLink>
          {isOperator && (
            <ButtonLink href="/admin" onClick={close} {...ITEM}>
              <ServerCog aria-hidden /> This server
            </ButtonLink>
          )}
          <NeedsScript>
            <Button {...ITEM} disabled={leave.isPending} onClick={() => leave.mutate()}>
              <LogOut aria-hidden /> Sign out
            </Button>
          </NeedsScript>
          <FailureNotice error={leave.error} className="mt-1.5" />
        </div>
      </div>
    </>
  );
}

export function AccountMenu({ person }: { person: Person | null }): ReactNode {
  return (
    <nav aria-label="You" className="flex items-center gap-1">
      {person ? <PersonMenu {...person} /> : <GuestLinks />}
    </nav>
  );
}
