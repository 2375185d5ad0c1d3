import type { ComponentProps, ReactNode } from "react";
import { TextField } from "@/components/form/fields";
import { Disclosure } from "@/components/ui/disclosure";
import { PastedOrFile } from "@/components/verify/pasted-or-file";
import { PUBLISHED_KEYS_PATH } from "@/server/keys/key.types";
import { readFingerprint, readPublishedKeys, type KnownKeys } from "@/server/keys/known-keys";
import { isRefusal } from "@/server/platform/refusal";

/** Reads what was typed into the fields below, or says what is wrong with it. */
export async function knownKeysIn(
  fingerprints: string,
  published: string,
  party: string,
): Promise<KnownKeys[] | string> {
  try {
    const lines = fingerprints.split("\n").filter((line) => line.trim() !== "");
    const set = published.trim() === "" ? [] : [await readPublishedKeys(published, party.trim() || undefined)];
    return [...set, ...lines.map(readFingerprint)];
  } catch (error) {
    if (isRefusal(error)) return error.message;
    throw error;
  }
}

type FileControl = Pick<ComponentProps<typeof PastedOrFile>, "name" | "file" | "onFile">;

/** The fields `fingerprints` and `publisher`, and one for the published keys. */
export function KnownKeysFields({ published }: { published: FileControl }): ReactNode {
  return (
    <Disclosure summary="I know the parties’ keys">
      <div className="flex flex-col gap-4 pt-3">
        <TextField
          name="fingerprints"
          label="Fingerprints"
          hint="One on each line, as NAME=FINGERPRINT or alone. Get them from the parties, and not from the server."
          multiline
          optional
          spellCheck={false}
          className="min-h-16 font-mono wrap-anywhere sm:text-xs"
        />
        <PastedOrFile
          {...published}
          noun="an organization’s list"
          label="An organization’s list"
          hint={`From ${PUBLISHED_KEYS_PATH} on its own domain.`}
        />
        <TextField name="publisher" label="The party that this list is for" optional />
      </div>
    </Disclosure>
  );
}
