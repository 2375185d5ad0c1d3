import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/link";
import { Logo } from "./logo";

interface DeadEndProps {
  title: string;
  action?: ReactNode;
  /** Shown under the explanation, for content that does not fit in a paragraph. */
  details?: ReactNode;
  children: ReactNode;
}

/** A whole page that says why there is nothing to show, with a way out. */
export function DeadEnd({ title, action, details, children }: DeadEndProps): ReactNode {
  return (
    <div className="m-auto flex max-w-xl flex-col items-center px-6 pt-16 pb-28 text-center">
      <Logo className="h-14 in-data-framed:hidden" />
      <h1 className="mt-8 font-serif text-4xl tracking-tight text-balance">{title}</h1>
      <p className="text-muted mt-3 text-pretty">{children}</p>
      {details && <div className="mt-5">{details}</div>}
      <div className="mt-8 flex flex-wrap justify-center gap-3">
        {action}
        <ButtonLink href="/" variant="secondary" className="in-data-framed:hidden">
          Go to the lobby
        </ButtonLink>
      </div>
    </div>
  );
}
