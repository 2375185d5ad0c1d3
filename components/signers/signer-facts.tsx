import type { ReactNode } from "react";
import { VisibleText } from "@/components/markdown/visible-text";
import type { WhoSigns } from "@/server/room/participants/who-signs";
import { signerFactsOf } from "@/server/room/participants/signer-facts";

/** What is known of a party's person, with what was checked apart from what was only declared. */
export function SignerFacts({ of }: { of: WhoSigns }): ReactNode {
  return signerFactsOf(of).map(({ label, value, isChecked }) => (
    <p key={label} className="text-[0.8125rem]/5">
      <span className={isChecked ? "text-good font-medium" : "text-muted"}>{label}:</span>{" "}
      <bdi translate="no">
        <VisibleText text={value} />
      </bdi>
    </p>
  ));
}
