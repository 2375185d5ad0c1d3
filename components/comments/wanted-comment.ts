import { useEffect, useEffectEvent } from "react";
import { useLandmark } from "@/components/ui/landmark";
import { useKept } from "@/components/ui/use-kept";

/** The id of a comment that the reader has asked to see. The document takes it once it is on screen, and clears it. */
export function useWantedComment(): [string | undefined, (id: string | undefined) => void] {
  return useKept<string>(useLandmark("wanted comment"));
}

/** For a page that may be showing something else in the document's place. */
export function useWhenCommentIsWanted(showDocument: () => void): void {
  const [wanted] = useWantedComment();
  const show = useEffectEvent(showDocument);
  useEffect(() => {
    if (wanted) show();
  }, [wanted]);
}
