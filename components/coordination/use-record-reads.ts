import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPCClient, type Api } from "@/components/api/trpc";
import type { DecisionView, ProposalView, PublicationView, RequestView } from "@/server/coordination/object.types";
import type { Position } from "@/server/coordination/paging";
import type { RoomRef } from "@/server/room/access/access";
import { useRecord } from "./record-context";

export type RecordApi = Api["coordination"];

const PAGE_ITEMS = 100;

interface PageBounds {
  after: number;
  limit: number;
  through?: number;
}

export async function readPages<Page extends Position>(
  most: number,
  read: (bounds: PageBounds) => Promise<Page>,
): Promise<Page[]> {
  let last = await read({ after: 0, limit: PAGE_ITEMS });
  const pages = [last];
  while (last.has_more && pages.length < most) {
    last = await read({ after: last.next_after, through: last.through, limit: PAGE_ITEMS });
    pages.push(last);
  }
  return pages;
}

interface Moment {
  /** The room, with the event cursor to read at. */
  byEvent: RoomRef & { through: number };
  /** The same for the reads that count published revisions. */
  byRevision: RoomRef & { through: number };
}

/** Reads at the overview's moment, so that all parts of the page agree, and again whenever that moves on. */
export function useRecordRead<Result>(
  key: unknown[],
  read: (api: RecordApi, moment: Moment) => Promise<Result>,
  enabled = true,
): UseQueryResult<Result> {
  const { coordination: api } = useTRPCClient();
  const { roomRef, overview } = useRecord();
  const byEvent = { ...roomRef, through: overview?.coordination_cursor ?? 0 };
  const byRevision = { ...roomRef, through: overview?.published_revision ?? 0 };
  return useQuery({
    queryKey: ["coordination", byEvent, ...key],
    queryFn: () => read(api, { byEvent, byRevision }),
    enabled: enabled && overview !== undefined,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
}

export interface Listed<Item> {
  items: Item[];
  error: unknown;
  /** Set while there is more to load. */
  loadMore?: () => void;
}

export function useList<Page extends Position, Item>(
  key: unknown[],
  read: (api: RecordApi, moment: Moment, bounds: PageBounds) => Promise<Page>,
  itemsOf: (page: Page) => Item[],
  enabled = true,
): Listed<Item> {
  const [count, setCount] = useState(1);
  const readAll = (api: RecordApi, moment: Moment): Promise<Page[]> =>
    readPages(count, (bounds) => read(api, moment, bounds));
  const { data, error } = useRecordRead([...key, count], readAll, enabled);
  const pages = enabled ? (data ?? []) : [];
  return {
    items: pages.flatMap(itemsOf),
    error,
    loadMore: pages.at(-1)?.has_more ? () => setCount(pages.length + 1) : undefined,
  };
}

export function useDecisions(): Listed<DecisionView> {
  return useList(
    ["decisions"],
    (api, { byEvent }, bounds) => api.decisions.query({ ...bounds, ...byEvent }),
    (page) => page.decisions,
    Boolean(useRecord().overview?.decision_count),
  );
}

export function useRequests(status?: RequestView["status"]): Listed<RequestView> {
  return useList(
    ["requests", status],
    (api, { byRevision }, bounds) => api.requests.query({ ...bounds, ...byRevision, status }),
    (page) => page.requests,
  );
}

export function useProposals(status: "pending" | "rejected" | "withdrawn"): Listed<ProposalView> {
  return useList(
    ["proposals", status],
    (api, { byEvent }, bounds) => api.proposals.query({ ...bounds, ...byEvent, status }),
    (page) => page.proposals,
  );
}

export function useNewestRevision(id: string): ProposalView | undefined {
  const read = (api: RecordApi, { byEvent: { through, ...room } }: Moment): Promise<{ proposal: ProposalView }> =>
    api.proposal.query({ ...room, id, limit: 1 });
  return useRecordRead(["proposal", id], read).data?.proposal;
}

export function useRevision(id: string, revision: number): ProposalView | undefined {
  return useRecordRead(["revision", id, revision], (api, { byEvent }) =>
    api.revision.query({ ...byEvent, id, revision }),
  ).data?.proposal;
}

/** Reads nothing while `id` is empty. */
export function useRequest(id: string): RequestView | undefined {
  return useRecordRead(
    ["request", id],
    (api, { byEvent }) => api.request.query({ ...byEvent, id, limit: 1 }),
    id !== "",
  ).data?.request;
}

export function usePublication(revision: number, enabled = true): PublicationView | undefined {
  return useRecordRead(
    ["publication", revision],
    (api, { byRevision }) => api.publication.query({ ...byRevision, revision }),
    enabled,
  ).data?.publication;
}
