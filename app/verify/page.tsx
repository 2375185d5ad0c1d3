import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Verifier } from "@/components/verify/verifier";

export const metadata: Metadata = { title: "Verify an agreement" };

export default function VerifyPage(): ReactNode {
  return (
    <div className="page-width pt-6 pb-16 sm:pt-10">
      <h1 className="font-serif text-3xl tracking-tight sm:text-[2.5rem]/tight">Verify an agreement</h1>
      <p className="text-muted mt-1 max-w-2xl text-pretty">
        Drop its PDF to see who approved the text, and when. The check runs in your browser, and nothing that you give
        it is sent anywhere.
      </p>
      <div className="double-rule mt-4 mb-8" />
      <Verifier />
    </div>
  );
}
