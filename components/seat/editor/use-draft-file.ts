import { use } from "react";
import { SeatToken } from "@/components/api/seat-token";
import type { Imported } from "@/components/import/imported";
import { loadSending, useContractFile, type ContractReading } from "@/components/import/use-contract-file";
import { useKept } from "@/components/ui/use-kept";
import type { ImportedVersion } from "@/server/contracts/import/import.types";
import type { WriteInput } from "@/server/documents/document.inputs";
import type { SeatPage } from "@/server/seats/seat.types";
import type { Draft } from "./draft";
import { withLineFeeds } from "./line-endings";

interface DraftFile extends ContractReading {
  imported: Imported | undefined;
  change: (imported: Imported) => void;
  /** Brings back the draft as it was before the file. */
  undo: () => void;
  /** Undefined unless the draft came from a file. */
  save?: (input: WriteInput, idempotencyKey: string) => Promise<ImportedVersion>;
}

/** Fills the draft from a file, which the server compares with the newest version. A reload keeps only its text. */
export function useDraftFile(
  { room: { roomId }, seat }: SeatPage,
  draft: Draft,
  fresh: Draft,
  setDraft: (draft: Draft) => void,
): DraftFile {
  const token = use(SeatToken);
  const [kept, setHeld] = useKept<{ imported: Imported; before: Draft }>(`the file of ${seat.participantId}`);
  const held = draft.fileName === kept?.imported.file.name ? kept : undefined;
  const reading = useContractFile(
    async (file) => (await loadSending()).previewContract(file, token, { roomId, baseVersion: fresh.baseVersion }),
    (imported) => {
      setHeld({ imported, before: held?.before ?? draft });
      setDraft({ ...draft, ...fresh, typed: withLineFeeds(imported.text), fileName: imported.file.name });
    },
  );
  return {
    ...reading,
    imported: held?.imported,
    change: (imported) => setHeld(held && { ...held, imported }),
    undo() {
      if (held) setDraft(held.before);
      setHeld(undefined);
    },
    save:
      held &&
      (async (input, idempotencyKey) =>
        (await loadSending()).saveContract(held.imported, token, { ...input, idempotencyKey })),
  };
}
