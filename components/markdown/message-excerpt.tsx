"use client";

import type { ReactNode } from "react";
import { beginningOf, excerptOf } from "./excerpt";
import { useMayFormat } from "./format-budget";

/** How a message begins, for lists that may show many excerpts on one page. */
export function MessageExcerpt({ text }: { text: string }): ReactNode {
  const beginning = beginningOf(text);
  return useMayFormat(beginning) ? excerptOf(text) : beginning;
}
