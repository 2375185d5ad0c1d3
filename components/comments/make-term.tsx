import { HandCoins } from "lucide-react";
import { useState, type ReactNode } from "react";
import { onDemand } from "@/components/api/on-demand";
import { Dialog } from "@/components/ui/dialog";
import { figuresIn, takesMarks } from "@/server/room/terms/figures";
import type { RoomView } from "@/server/room/room.types";
import type { Reviewer } from "./review-state";
import type { SelectedWords } from "./selected-words";
import { SelectionAction } from "./selection-action";

const TermForm = onDemand(async () => (await import("./term-form")).TermForm);

interface MakeTerm {
  /** Offers "Make this a term" for words that hold one figure. It is unset in a room that takes no new terms. */
  selectionActions: Reviewer["selectionActions"];
  /** It is rendered apart from the menu, which closes as the dialog opens. */
  dialog: ReactNode;
}

export function useMakeTerm(room: RoomView, onWritten: Reviewer["onWritten"]): MakeTerm {
  const [selected, setSelected] = useState<SelectedWords | null>(null);
  const close = (): void => setSelected(null);

  function actionFor(words: SelectedWords, done: () => void): ReactNode {
    if (figuresIn(words.quote, { start: 0, end: words.quote.length }).length !== 1) return null;
    function begin(): void {
      done();
      setSelected(words);
    }
    return <SelectionAction icon={HandCoins} label="Make this a term" onClick={begin} />;
  }

  const dialog = (
    <Dialog
      open={selected !== null}
      onClose={close}
      title="Make this a term"
      description="Each party can then offer another figure, and the certificate states the agreed one. This writes a new version, which everyone has to approve."
    >
      {selected && (
        <TermForm
          {...{ room, selected }}
          onCancel={close}
          onSaved={({ version }) => {
            close();
            onWritten({ version, baseVersion: selected.version });
          }}
        />
      )}
    </Dialog>
  );
  return { dialog, selectionActions: takesMarks(room.terms ?? []) ? actionFor : undefined };
}
