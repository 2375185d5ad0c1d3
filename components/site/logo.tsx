import type { ReactNode } from "react";

const QUOTE =
  "M10.3 15.6a2.7 2.7 0 1 1-5.4-.3c0-2.9 1.6-5.2 4.3-6.3l.5 1c-1.3.7-2.1 1.7-2.3 2.9a2.7 2.7 0 0 1 2.9 2.7z";

/** Parlour's mark: an opening quotation mark in an oval. */
export function Logo({ className }: { className?: string }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 22 28" className={className}>
      <ellipse cx="11" cy="14" rx="11" ry="14" className="fill-accent" />
      <path d={QUOTE} className="fill-on-accent" />
      <path d={QUOTE} transform="translate(6.8)" className="fill-on-accent" />
    </svg>
  );
}
