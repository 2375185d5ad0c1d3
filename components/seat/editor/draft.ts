import useLocalStorageState, { type LocalStorageState } from "use-local-storage-state";
import type { DocumentView, VersionSummary } from "@/server/documents/document.types";
import type { Attachment } from "@/server/room/attachments";
import { withLineFeeds } from "./line-endings";

/** A version that a person is still writing. */
export interface Draft {
  baseVersion: number;
  /** That version's words, as they were stored. */
  base: string;
  typed: string;
  /** Set once the person has changed them. */
  files?: Attachment[];
  /** The text of the last try to save, by which the page knows that version if the reply is lost. */
  sent?: string;
}

/** The draft outlasts closing the editor, a reload and a newer version. */
export function useDocumentDraft(seatId: string): LocalStorageState<Draft | undefined> {
  return useLocalStorageState<Draft | undefined>(`parlour:document-draft:${seatId}`);
}

/** A draft that changes nothing yet. Without a version, it is the empty one before the first. */
export function draftOn(version: DocumentView | undefined): Draft {
  const base = version?.template ?? version?.text ?? "";
  return { baseVersion: version?.version ?? 0, base, typed: withLineFeeds(base) };
}

export const idsOf = (items: { id: string }[] = []): string[] => items.map(({ id }) => id);

/** Whether saving the draft would only repeat the version that it is based on. */
export function isUnchanged({ base, typed, files }: Draft, version: VersionSummary | undefined): boolean {
  return typed === withLineFeeds(base) && (!files || idsOf(files).join() === idsOf(version?.files).join());
}
