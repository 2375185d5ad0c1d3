import { ShieldAlert, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { VisibleText } from "@/components/markdown/visible-text";
import type { SignatureReport } from "@/server/keys/check-signatures";

/** For each party, what rests on the operator's honesty and what does not. */
export function SignatureFindings({ report: { parties, caveat } }: { report: SignatureReport }): ReactNode {
  return (
    <div className="flex flex-col gap-3 border-t pt-4">
      <h3 className="eyebrow">The parties’ own signatures</h3>
      <ul aria-label="Own signatures" className="flex flex-col gap-3">
        {parties.map(({ name, finding, restsOnOperator }, index) => (
          <li key={index} className="flex gap-2">
            {restsOnOperator ? (
              <ShieldAlert aria-hidden className="text-caution mt-0.5 size-4 shrink-0" />
            ) : (
              <ShieldCheck aria-hidden className="text-good mt-0.5 size-4 shrink-0" />
            )}
            <div className="min-w-0 overflow-clip wrap-anywhere">
              <bdi className="font-semibold">
                <VisibleText text={name} />
              </bdi>
              <p className="text-muted text-[0.8125rem]/5">{finding}</p>
            </div>
          </li>
        ))}
      </ul>
      {caveat && <p className="text-muted text-[0.8125rem]/5">{caveat}</p>}
    </div>
  );
}
