import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/route-props";
import { SignInFrame } from "@/components/accounts/sign-in-frame";
import { FoundSeats } from "@/components/signers/way-back";
import { DeadEnd } from "@/components/site/dead-end";
import { ButtonLink } from "@/components/ui/link";
import { refusalOf, serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = { title: "Your seats", robots: { index: false, follow: false } };

/** Reading it changes nothing, since mail scanners open links too. */
export default async function FoundSeatsPage({ params }: RouteProps<"ticket">): Promise<ReactNode> {
  const { signers } = await serverCaller();
  const seats = await signers.findSeats(await params).catch((error: unknown) => {
    const refusal = refusalOf(error);
    if (!refusal) throw error;
    return refusal.message;
  });
  if (typeof seats === "string") {
    return (
      <DeadEnd title="This link finds no seats" action={<ButtonLink href="/find-seat">Ask for a new one</ButtonLink>}>
        {seats}
      </DeadEnd>
    );
  }
  return (
    <SignInFrame
      title="Your seats"
      lead="You confirmed your address for these. They are now unlocked in this browser."
      other={{ question: "Is one missing?", answer: "Try another address", href: "/find-seat" }}
    >
      <FoundSeats seats={seats} />
    </SignInFrame>
  );
}
