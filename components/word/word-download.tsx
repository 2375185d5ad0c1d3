import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useState, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { Button } from "@/components/ui/button";
import { DialogButton } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Select, type Option } from "@/components/ui/input";
import { saveBlob } from "@/components/ui/save-blob";

interface WordDownloadProps {
  roomId: string;
  version: number;
  /** All the versions that the reader can see. */
  versions: { version: number }[];
  /** The version that the reader is comparing with. */
  since?: number;
  className?: string;
}

function Choices({ roomId, version, versions, since }: WordDownloadProps): ReactNode {
  const api = useTRPCClient();
  const earlier = versions.map((each) => each.version).filter((each) => each < version);
  const [from, setFrom] = useState(earlier.find((each) => each === since) ?? earlier.at(-1));
  const { mutate, isPending, variables, error } = useMutation({
    async mutationFn(diffFrom: number | undefined) {
      const { name, base64 } = await api.documents.word.query({ roomId, version, diffFrom });
      saveBlob(
        name,
        Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
      );
    },
  });
  const buttonFor = (diffFrom: number | undefined, label: string): ReactNode => (
    <Button variant="secondary" busy={isPending && variables === diffFrom} onClick={() => mutate(diffFrom)}>
      <Download aria-hidden /> {label}
    </Button>
  );
  return (
    <div className="flex flex-col gap-4">
      {buttonFor(undefined, "Download a clean file")}
      {from !== undefined && (
        <div className="flex flex-col gap-3 border-t pt-4">
          <Field label="Show the changes since">
            {(control) => (
              <Select
                {...control}
                options={earlier.toReversed().map((each): Option<number> => [each, `Version ${each}`])}
                value={from}
                onChange={setFrom}
              />
            )}
          </Field>
          {buttonFor(from, "Download with tracked changes")}
        </div>
      )}
      <FailureNotice error={error} />
    </div>
  );
}

/** A button that offers a version as a Word file, clean or with tracked changes. */
export function WordDownload({ className, ...props }: WordDownloadProps): ReactNode {
  return (
    <DialogButton
      variant="ghost"
      aria-label="Download for Word"
      label={
        <>
          <Download aria-hidden /> Word
        </>
      }
      title={`Version ${props.version} for Word`}
      description="The file holds any open comments. If a party brings it back edited, only those edits change the text."
      className={className}
    >
      {() => <Choices {...props} />}
    </DialogButton>
  );
}
