import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { PastLimit } from "@/server/seats/seat.types";

/** Names each of the person's own limits that a version or an offer passes. */
export function PastLimits({ subject, limits }: { subject: string; limits: PastLimit[] }): ReactNode {
  if (limits.length === 0) return null;
  return (
    <Notice tone="caution" title={`${subject} is past your limits.`}>
      <ul aria-label="Limits that it passes">
        {limits.map(({ key, value, limit }) => (
          <li key={key}>
            <bdi>{key}</bdi> is <bdi className="font-semibold">{value}</bdi>,{" "}
            {limit === null ? (
              "which you ruled out"
            ) : (
              <>
                and your limit is <bdi className="font-semibold">{limit}</bdi>
              </>
            )}
            .
          </li>
        ))}
      </ul>
    </Notice>
  );
}
