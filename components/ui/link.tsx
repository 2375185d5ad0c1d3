"use client";

import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { buttonClass, type ButtonLook } from "./button";
import { mayDiscard } from "./typed-text";

type LinkProps = ComponentProps<typeof NextLink>;

function askBeforeLeaving(event: { preventDefault: () => void }): void {
  if (!mayDiscard(document.body)) event.preventDefault();
}

/** Next's link, without prefetching: rendering a page uses the process that also serves the agents' calls. */
export function Link(props: LinkProps): ReactNode {
  return <NextLink prefetch={false} onNavigate={askBeforeLeaving} {...props} />;
}

export function ButtonLink({ variant, size, className, ...props }: LinkProps & ButtonLook): ReactNode {
  return <Link className={buttonClass({ variant, size, className })} {...props} />;
}
