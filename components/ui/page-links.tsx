import type { ReactNode } from "react";
import { ButtonLink } from "./link";

/** The links under one page of a log. Each is an address, or false where there is no such page. */
export function PageLinks({ newest, older }: Record<"newest" | "older", string | false>): ReactNode {
  return (
    <div className="flex gap-2 empty:hidden">
      {newest && (
        <ButtonLink href={newest} variant="secondary" size="sm">
          Newest
        </ButtonLink>
      )}
      {older && (
        <ButtonLink href={older} variant="secondary" size="sm">
          Older
        </ButtonLink>
      )}
    </div>
  );
}
