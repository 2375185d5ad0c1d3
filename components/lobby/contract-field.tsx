import { useState, type ClipboardEvent, type ReactNode } from "react";
import { useFormContext, useWatch } from "react-hook-form";
import { FailureNotice } from "@/components/api/failure-notice";
import { TextField } from "@/components/form/fields";
import { ChooseContract } from "@/components/import/choose-contract";
import { ConversionWarnings } from "@/components/import/conversion-warnings";
import type { Imported } from "@/components/import/imported";
import { useRichPaste } from "@/components/import/paste/use-rich-paste";
import { ImportedFile, type ContractReading } from "@/components/import/use-contract-file";
import { Button } from "@/components/ui/button";

interface ContractFieldProps {
  reading: ContractReading;
  imported: Imported | undefined;
  onChange: (imported: Imported | undefined) => void;
}

const ONLY_TEXT = "A room with terms starts from the text alone, without the file and its comments.";

/** The text that a new room starts from: a file's, or pasted. */
export function ContractField({ reading, imported, onChange }: ContractFieldProps): ReactNode {
  const { setValue } = useFormContext();
  const [text, terms] = useWatch<{ document: string; terms: unknown[] }, ["document", "terms"]>({
    name: ["document", "terms"],
  });
  const [isTyping, setTyping] = useState(false);
  const paste = useRichPaste();
  const hasTerms = terms.length > 0;
  const showsText = isTyping || (text !== "" && !imported);

  function remove(): void {
    setValue("document", "");
    onChange(undefined);
  }

  return (
    <div role="group" aria-label="A contract to start from" className="flex flex-col gap-2">
      {imported && (
        <ImportedFile
          {...{ imported, onChange }}
          text={showsText ? undefined : text}
          obstacle={hasTerms ? ONLY_TEXT : undefined}
          onRemove={remove}
        />
      )}
      {showsText && (
        <TextField
          label="The contract’s text"
          name="document"
          optional
          multiline
          onPaste={(event: ClipboardEvent) => paste.onPaste(event as ClipboardEvent<HTMLTextAreaElement>)}
          hint={hasTerms ? "Write a term’s name as {{name}} where its value belongs." : undefined}
          className="max-h-80 min-h-32"
        />
      )}
      <ConversionWarnings warnings={paste.warnings} />
      <div className="flex flex-wrap items-center gap-2">
        <ChooseContract busy={reading.isReading} onFile={reading.read}>
          {imported ? "Choose another file" : "Start from a contract"}
        </ChooseContract>
        {!showsText && (
          <Button variant="ghost" size="sm" onClick={() => setTyping(true)}>
            {imported ? "Edit its text" : "Paste its text"}
          </Button>
        )}
      </div>
      {!imported && (
        <p className="text-muted text-xs">If you have one: a Word file, a PDF or text. You can drop it here.</p>
      )}
      <FailureNotice error={reading.error} />
    </div>
  );
}
