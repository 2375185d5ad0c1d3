import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { failureOf, type Failure } from "@/components/api/failure";
import { TextField } from "@/components/form/fields";

/** Explains the failure of a form that cites lines. */
export function explainCitation(error: unknown): Failure {
  const failure = failureOf(error);
  if (failure.reason !== "message_not_found") return failure;
  return { ...failure, hint: "Check the line’s number in the transcript." };
}

export function CitedLinesField(): ReactNode {
  const cited = useWatch<{ source_message_ids?: string[] }, "source_message_ids">({ name: "source_message_ids" }) ?? [];
  // A comma sets two lines apart here, so whoever means line 1250 by "1,250" must see that.
  const reading = cited.length > 1 && `Read as the lines ${new Intl.ListFormat("en").format(cited)}.`;
  return (
    <TextField
      label="Lines cited"
      name="source_message_ids"
      optional
      hint={reading || "Their numbers in the transcript, such as 4, 7."}
      pattern="[\d\s,;#]*"
      parse={(text) => [...new Set(text.match(/[1-9]\d*/g))]}
      separator=", "
    />
  );
}
