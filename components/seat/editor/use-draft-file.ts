import { use, useState } from "react";
import { SeatToken } from "@/components/api/seat-token";
import type { Imported } from "@/components/import/imported";
import { loadSending, useContractFile, type ContractReading } from "@/components/import/use-contract-file";
import type { ImportedVersion } from "@/server/contracts/import/import.types";
import type { WriteInput } from "@/server/documents/document.inputs";
import type { Draft } from "./draft";
import { withLineFeeds } from "./line-endings";

interface DraftFile extends ContractReading {
  imported: Imported | undefined;
  change: (imported: Imported) => void;
  /** Brings back the draft as it was before the file. */
  undo: () => void;
  forget: () => void;
  /** Undefined unless the draft came from a file. */
  save?: (input: WriteInput, idempotencyKey: string) => Promise<ImportedVersion>;
}

/** Fills the draft from a file, which the server compares with the newest version. A reload keeps only its text. */
export function useDraftFile(roomId: string, draft: Draft, fresh: Draft, setDraft: (draft: Draft) => void): DraftFile {
  const token = use(SeatToken);
  const [held, setHeld] = useState<{ imported: Imported; before: Draft }>();
  const reading = useContractFile(
    async (file) => (await loadSending()).previewContract(file, token, { roomId, baseVersion: fresh.baseVersion }),
    (imported) => {
      setHeld({ imported, before: held?.before ?? draft });
      setDraft({ ...draft, ...fresh, typed: withLineFeeds(imported.text) });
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
    forget: () => setHeld(undefined),
    save:
      held &&
      (async (input, idempotencyKey) =>
        (await loadSending()).saveContract(held.imported, token, { ...input, idempotencyKey })),
  };
}
