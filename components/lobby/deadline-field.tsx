import type { ReactNode } from "react";
import { TextField } from "@/components/form/fields";

/** Turns what the field holds, a time in the reader's zone, into one that names its zone. */
export function deadlineOf(local: string): string | undefined {
  return local ? new Date(local).toISOString() : undefined;
}

export function DeadlineField(): ReactNode {
  return (
    <TextField
      label="Deadline"
      name="deadline"
      type="datetime-local"
      max="9999-01-01T00:00"
      optional
      hint="In your own time zone. The room closes then, and nobody can move it."
    />
  );
}
