import { useScreen } from "@/components/screen/room-screen";
import type { DocumentView } from "@/server/documents/document.types";
import { useVersion } from "./use-document";

/** About two screens of a phone. */
const LONG_CHARACTERS = 2500;

export const isLong = (version: DocumentView | undefined): boolean => (version?.text?.length ?? 0) > LONG_CHARACTERS;

/** Whether a page should give most of its width to the document, because it is long or has comments beside it. */
export function useDocumentNeedsRoom(): boolean {
  const { room, commentCounts } = useScreen();
  return isLong(useVersion(room.roomId, room.documentVersion ?? 0).data) || commentCounts !== undefined;
}
