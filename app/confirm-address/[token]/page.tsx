import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { ConfirmAddress } from "@/components/accounts/address";
import { SignInFrame } from "@/components/accounts/sign-in-frame";
import { pageOn } from "@/server/accounts/return-path";
import { serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = { title: "Confirm your address", robots: { index: false } };

export default async function ConfirmAddressPage({ params }: RouteProps<"token">): Promise<ReactNode> {
  const [{ accounts }, { token }] = await Promise.all([serverCaller(), params]);
  const person = await accounts.me();
  if (!person) redirect(pageOn("/sign-in", `/confirm-address/${token}`));
  const { isConfirmed } = await accounts.waysIn();
  return (
    <SignInFrame
      title="Confirm your address"
      lead={person.email}
      other={{ question: "Go on to", answer: "your account", href: "/account" }}
    >
      <ConfirmAddress token={token} isConfirmed={isConfirmed} />
    </SignInFrame>
  );
}
