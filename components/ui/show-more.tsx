import type { ReactNode } from "react";
import { Button } from "./button";

interface Paged {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage: () => Promise<unknown>;
}

/** The button that loads an infinite query's next page. */
export function ShowMore({ query, label = "Show more rooms" }: { query: Paged; label?: string }): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <Button
      variant="secondary"
      busy={query.isFetchingNextPage}
      onClick={() => void query.fetchNextPage()}
      className="mx-auto mt-6 flex"
    >
      {label}
    </Button>
  );
}
