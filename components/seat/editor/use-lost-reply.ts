import { useEffect, useEffectEvent } from "react";
import { useVersion } from "@/components/document/use-document";
import type { WritingProps } from "../writing";
import { draftOn, isUnchanged, useDocumentDraft } from "./draft";

/**
 * Notices that a save went through although its reply never came, so that it is not taken for someone else's version.
 * The draft is then discarded or, if the person has changed it since, based on that version.
 */
export function useLostReply({ page, onSaved }: WritingProps, isEnabled: boolean): void {
  const { room, seat, document: newest } = page;
  const [draft, setDraft, { removeItem }] = useDocumentDraft(seat.participantId);
  const mayHaveLanded = isEnabled && draft?.sent !== undefined && (newest?.version ?? 0) > draft.baseVersion;
  const { data: next } = useVersion(room.roomId, mayHaveLanded ? draft.baseVersion + 1 : 0);
  const hasLanded =
    mayHaveLanded &&
    next?.version === draft.baseVersion + 1 &&
    next.authorId === seat.participantId &&
    draftOn(next).base === draft.sent;

  const catchUp = useEffectEvent(() => {
    if (!draft || !next) return;
    const rest = { ...draft, ...draftOn(next), typed: draft.typed, sent: undefined };
    if (!isUnchanged(rest, next)) {
      setDraft(rest);
      return;
    }
    removeItem();
    onSaved(next);
  });
  useEffect(() => {
    if (hasLanded) catchUp();
  }, [hasLanded]);
}
