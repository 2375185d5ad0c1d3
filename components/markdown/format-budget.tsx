"use client";

import { createContext, use, useId, useState, type ReactNode } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";
import { formatCostOf } from "./format-cost";

// One thread renders everybody's pages, so it formats only so much Markdown for each. A text beyond that is in the HTML
// as it was written, and the browser formats it once the page has hydrated.

/** In the units of `formatCostOf`. */
const PAGE_BUDGET = 4000;

class Budget {
  private left = PAGE_BUDGET;
  /** By component. React may render one twice while it hydrates, and must get the server's answer both times. */
  private readonly answers = new Map<string, boolean>();
  private readonly paidAhead: string[] = [];

  mayFormat(id: string, text: string): boolean {
    if (!this.answers.has(id)) {
      const place = this.paidAhead.indexOf(text);
      if (place !== -1) this.paidAhead.splice(place, 1);
      this.answers.set(id, place !== -1 || this.pay(text));
    }
    return this.answers.get(id) === true;
  }

  payAhead(id: string, texts: string[]): void {
    if (!this.answers.has(id)) this.paidAhead.push(...texts.filter((text) => this.pay(text)));
    this.answers.set(id, true);
  }

  private pay(text: string): boolean {
    const cost = formatCostOf(text);
    if (cost > this.left) return false;
    this.left -= cost;
    return true;
  }
}

const PageBudget = createContext<Budget | null>(null);

export function FormatBudget({ children }: { children: ReactNode }): ReactNode {
  const [budget] = useState(() => new Budget());
  return <PageBudget value={budget}>{children}</PageBudget>;
}

/** Null once the page has hydrated, because the browser formats everything. */
function useBudget(): Budget | null {
  const budget = use(PageBudget);
  return useHydrated() ? null : budget;
}

/** Whether this component may parse the text as Markdown now. If not, it renders again once it may. */
export function useMayFormat(text: string): boolean {
  const id = useId();
  return useBudget()?.mayFormat(id, text) ?? true;
}

/** Spends the budget on these texts first, in this order, wherever on the page they come. */
export function useFormatFirst(texts: () => string[]): void {
  const id = useId();
  useBudget()?.payAhead(id, texts());
}
