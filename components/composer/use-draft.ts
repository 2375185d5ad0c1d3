import useLocalStorageState from "use-local-storage-state";
import type { Attempt } from "@/components/api/attempt";
import type { Attachment } from "@/server/room/log/attachments";
import type { SemanticType } from "@/server/room/log/message.types";

interface Draft {
  content: string;
  semanticType: SemanticType;
  replyTo: { seq: number; displayName: string } | null;
  files?: Attachment[];
  to?: string[];
  /** The last try at sending it, which may have arrived though its answer did not. */
  attempt: Attempt | null;
}

const EMPTY: Draft = { content: "", semanticType: "message", replyTo: null, attempt: null };

interface DraftStore {
  draft: Draft;
  change: (change: Partial<Draft>) => void;
  attach: (file: Attachment) => void;
  clear: () => void;
}

/** What is being written in a room, kept for each room and sender. It survives a refusal, a pause and a reload. */
export function useDraft(draftKey: string): DraftStore {
  const [draft, setDraft, { removeItem }] = useLocalStorageState<Draft | undefined>(`parlour:draft:${draftKey}`);
  return {
    draft: draft ?? EMPTY,
    change: (change) => setDraft((current) => ({ ...(current ?? EMPTY), ...change })),
    attach: (file) => setDraft((current = EMPTY) => ({ ...current, files: [...(current.files ?? []), file] })),
    clear: removeItem,
  };
}
