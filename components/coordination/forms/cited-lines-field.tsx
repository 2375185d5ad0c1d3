import type { ReactNode } from "react";
import { TextField } from "@/components/form/fields";

export function CitedLinesField(): ReactNode {
  return (
    <TextField
      label="Lines cited"
      name="source_message_ids"
      optional
      hint="Their numbers in the transcript, such as 4, 7."
      pattern="[\d\s,;#]*"
      parse={(text) => [...new Set(text.match(/[1-9]\d*/g))]}
      separator=", "
    />
  );
}
