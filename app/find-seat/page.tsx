import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SignInFrame } from "@/components/accounts/sign-in-frame";
import { AskForWayBack } from "@/components/signers/way-back";
import { serverCaller } from "@/server/web/server-caller";

export const metadata: Metadata = { title: "Find your seat", robots: { index: false } };

export default async function FindSeatPage(): Promise<ReactNode> {
  const { canMail } = await (await serverCaller()).accounts.terms({});
  return (
    <SignInFrame
      title="Find your seat"
      lead="If you confirmed an e-mail address on your seat’s page, that address leads back to it."
      other={{ question: "Were you signed in?", answer: "Open your dashboard", href: "/dashboard" }}
    >
      {canMail ? <AskForWayBack /> : <p className="text-sm">This server sends no e-mail.</p>}
    </SignInFrame>
  );
}
