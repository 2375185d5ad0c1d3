import type { ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { Dialog } from "@/components/ui/dialog";
import type { FormStart } from "../record-context";
import { KIND_NAMES } from "../wording";

const RecordForm = onDemand(async () => (await import("./record-form")).RecordForm);

export function RecordDialog({ start, onClose }: { start: FormStart | null; onClose: () => void }): ReactNode {
  const title = start?.revising ? `Revise the ${KIND_NAMES[start.revising.kind].toLowerCase()}` : "Add to the record";
  return (
    <Dialog open={start !== null} onClose={onClose} title={title}>
      {start && <RecordForm start={start} onClose={onClose} />}
    </Dialog>
  );
}
