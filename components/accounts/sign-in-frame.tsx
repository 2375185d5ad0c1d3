import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";

interface SignInFrameProps {
  title: string;
  lead: ReactNode;
  /** The link under the card, such as the one from signing in to signing up. */
  other: { question: string; answer: string; href: string };
  children: ReactNode;
}

/** The frame of the pages for signing in, signing up, resetting a password and confirming an address. */
export function SignInFrame({ title, lead, other, children }: SignInFrameProps): ReactNode {
  return (
    <div className="mx-auto w-full max-w-md px-4 pt-10 pb-24 sm:pt-20">
      <h1 className="text-center font-serif text-4xl tracking-tight text-balance">{title}</h1>
      <p className="text-muted mt-2 text-center text-pretty wrap-anywhere">{lead}</p>
      <Card className="mt-7">{children}</Card>
      <p className="text-muted mt-6 text-center text-sm">
        {other.question}{" "}
        <Link href={other.href} className="text-ink font-medium underline underline-offset-4">
          {other.answer}
        </Link>
      </p>
    </div>
  );
}
