import type { RoomFilter } from "@/server/dashboard/dashboard.types";

export const FILTERS: Record<RoomFilter, string> = {
  all: "All rooms",
  open: "Open",
  closed: "Closed",
  expiring: "Expiring soon",
};
export const QUERY_CHARACTERS = 200;

/** A search is kept in the page's address, so that Back, a reload and a bookmark find it again. */
export interface RoomSearch {
  query: string;
  status: RoomFilter;
}

export function searchIn(parameter: (name: string) => string | null | undefined): RoomSearch {
  const status = parameter("status")?.toLowerCase() ?? "";
  return {
    query: (parameter("q") ?? "").replaceAll("\0", "").slice(0, QUERY_CHARACTERS).toWellFormed().trim(),
    status: Object.hasOwn(FILTERS, status) ? (status as RoomFilter) : "all",
  };
}

/** Empty when nothing is searched for. */
export function queryStringOf({ query, status }: RoomSearch): string {
  const parameters = new URLSearchParams({ ...(query && { q: query }), ...(status !== "all" && { status }) });
  return parameters.size > 0 ? `?${parameters}` : "";
}
