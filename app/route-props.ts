import type { Query } from "@/server/accounts/return-path";

/** What Next gives a page. `Segment` names the parts of its path that are in brackets. */
export interface RouteProps<Segment extends string = never> {
  params: Promise<Record<Segment, string>>;
  searchParams: Promise<Query>;
}
