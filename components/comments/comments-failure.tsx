import type { ReactNode } from "react";
import { failureOf } from "@/components/api/failure";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { useComments } from "./use-comments";

export function CommentsFailure({ comments }: { comments: ReturnType<typeof useComments> }): ReactNode {
  if (!comments.error) return null;
  return (
    <Notice tone="danger" title="The comments could not be read.">
      <p>{failureOf(comments.error).message}</p>
      <Button variant="secondary" size="sm" onClick={() => void comments.refetch()} className="mt-2">
        Try again
      </Button>
    </Notice>
  );
}
