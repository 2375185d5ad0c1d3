import { keepPreviousData, skipToken, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import type { DocumentView, VersionSummary } from "@/server/documents/document.types";
import type { RoomView } from "@/server/room/room.types";

/** Every version with its approvals, oldest first. Each change to them adds a line, so a new line reads them again. */
export function useVersions({ roomId, documentVersion, latestSeq }: RoomView): UseQueryResult<VersionSummary[]> {
  const client = useTRPCClient();
  return useQuery({
    queryKey: ["document-versions", roomId, documentVersion, latestSeq],
    queryFn: documentVersion ? () => client.documents.versions.query({ roomId }) : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

/** A version's words never change, so they are fetched once. While they load, `data` is still the last one's. */
export function useVersion(roomId: string, version: number): { data?: DocumentView; error: unknown } {
  const input = version > 0 ? { roomId, version } : skipToken;
  const options = { staleTime: Infinity, placeholderData: keepPreviousData };
  const { data, error } = useQuery(useTRPC().documents.get.queryOptions(input, options));
  return { data, error };
}
