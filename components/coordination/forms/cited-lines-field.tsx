import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { TextField } from "@/components/form/fields";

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
