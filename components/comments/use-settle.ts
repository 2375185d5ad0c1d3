import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { useTRPCClient } from "@/components/api/trpc";
import type { CommentAction } from "@/server/comments/comment.inputs";
import type { BatchReply } from "@/server/comments/comment.types";
import { useReview } from "./review-state";

/** Accepts, rejects or resolves comments. The server refuses to accept on top of a version that is not on screen. */
export function useSettle(): UseMutationResult<BatchReply, Error, CommentAction[]> {
  const { roomId, version, onWritten } = useReview();
  const { comments } = useTRPCClient();
  return useMutation({
    mutationFn: (actions) => comments.send.mutate({ roomId, baseVersion: version, actions }),
    onSuccess: ({ written }) => written && onWritten?.(written),
  });
}
