import useLocalStorageState, { type LocalStorageState } from "use-local-storage-state";
import type { DocumentView, VersionSummary } from "@/server/documents/document.types";
import type { Attachment } from "@/server/room/log/attachments";
import { withLineFeeds } from "./line-endings";

/** A version that a person is still writing. */
export interface Draft {
  baseVersion: number;
  /** That version's words, as they were stored. */
  base: string;
  typed: string;
  /** The attached files, once the person has changed them. */
  files?: Attachment[];
  /** The ids of the parties, once the person has changed them. */
  parties?: string[];
  /** The name of the file that the text came from. */
  fileName?: string;
  /** The text that was last sent. If the reply is lost, the page recognises the saved version by it. */
  sent?: string;
}

/** The draft survives closing the editor, a reload and a newer version. */
export function useDocumentDraft(seatId: string): LocalStorageState<Draft | undefined> {
  return useLocalStorageState<Draft | undefined>(`parlour:document-draft:${seatId}`);
}

/** A draft that changes nothing yet. Without a version, it is the empty one before the first. */
export function draftOn(version: DocumentView | undefined): Draft {
  const base = version?.template ?? version?.text ?? "";
  return { baseVersion: version?.version ?? 0, base, typed: withLineFeeds(base) };
}

export const idsOf = (items: { id: string }[] = []): string[] => items.map(({ id }) => id);

export const areSameParties = (one: string[], other: string[]): boolean =>
  one.toSorted().join() === other.toSorted().join();

/** The parties that the draft names, where they are not those that it would keep anyway. */
export function changedParties({ parties }: Draft, version: VersionSummary | undefined): string[] | undefined {
  return parties && !areSameParties(parties, idsOf(version?.parties)) ? parties : undefined;
}

/** Whether the draft has the words and the files of the version that it is based on. */
export function hasSameContent({ base, typed, files }: Draft, version: VersionSummary | undefined): boolean {
  return typed === withLineFeeds(base) && (!files || idsOf(files).join() === idsOf(version?.files).join());
}

export function isUnchanged(draft: Draft, version: VersionSummary | undefined): boolean {
  return hasSameContent(draft, version) && !changedParties(draft, version);
}
