import { keepPreviousData, skipToken, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useTRPCClient } from "@/components/api/trpc";
import { useScreen } from "@/components/screen/room-screen";
import type { CommentList, CommentView } from "@/server/comments/comment.types";

/** Through `select`, a comment that has not changed stays the same object, so its card does not render again. */
const sharingWithLast = (list: CommentList): CommentList => list;

/**
 * The comments with their places in one version. The room's stream counts the lines about comments, and each new one
 * reads them again. While they load, `data` is still the last list, which may be of another version.
 */
export function useComments(version: number): UseQueryResult<CommentList> {
  const { room, commentCounts } = useScreen();
  const { roomId } = room;
  const client = useTRPCClient();
  return useQuery({
    queryKey: ["comments", roomId, version, commentCounts?.lines],
    queryFn: commentCounts ? () => client.comments.list.query({ roomId, version }) : skipToken,
    select: sharingWithLast,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
}

export const isOpen = ({ status }: CommentView): boolean => status === "open";

export const inReadingOrder = (comments: CommentView[]): CommentView[] =>
  comments.toSorted((one, other) => (one.place?.start ?? Number.MAX_VALUE) - (other.place?.start ?? Number.MAX_VALUE));
