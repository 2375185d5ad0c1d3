import { applyPatch, structuredPatch } from "diff";
import { useState, type ReactNode } from "react";
import useLocalStorageState, { type LocalStorageState } from "use-local-storage-state";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { useVersion } from "@/components/document/use-document";
import { VersionChanges } from "@/components/document/version-changes";
import { AttachButton } from "@/components/files/attach-button";
import { DraftFiles } from "@/components/files/draft-files";
import { FileDrop } from "@/components/files/file-drop";
import { useUploads } from "@/components/files/use-uploads";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { writeInput } from "@/server/documents/document.inputs";
import type { WrittenVersion } from "@/server/documents/document.types";
import type { Attachment } from "@/server/room/attachments";
import type { SeatState } from "@/server/seats/seat.types";
import { withEndingsOf, withLineFeeds } from "./line-endings";

export interface WritingProps {
  page: SeatState;
  onSaved: (written: WrittenVersion) => void;
  onCancel: () => void;
}

interface Draft {
  baseVersion: number;
  /** That version's words, as they were stored. */
  base: string;
  typed: string;
  /** Set once they differ from the newest version's. */
  files?: Attachment[];
}

const idsOf = (files: Attachment[]): string[] => files.map(({ id }) => id);

/** It outlasts closing the editor, a reload and a newer version. */
export function useDocumentDraft(seatId: string): LocalStorageState<Draft | undefined> {
  return useLocalStorageState<Draft | undefined>(`parlour:document-draft:${seatId}`);
}

/** The draft's changes made to a newer text, or false where both changed the same place. */
function carriedOver({ base, typed }: Draft, newer: string): string | false {
  if (base === "") return false;
  return applyPatch(withLineFeeds(newer), structuredPatch("", "", withLineFeeds(base), typed, "", "", { context: 1 }));
}

function Overtaken({
  roomId,
  draft,
  fresh,
  onRebase,
}: {
  roomId: string;
  draft: Draft;
  fresh: Draft;
  onRebase: (draft: Draft) => void;
}): ReactNode {
  const merged = carriedOver(draft, fresh.base);
  return (
    <div role="status" className="border-caution/50 flex flex-col items-start gap-2 rounded-lg border p-3 text-sm">
      <p className="text-caution font-semibold">
        Version {fresh.baseVersion} has arrived since you began. Your draft is kept.
      </p>
      <VersionChanges roomId={roomId} from={draft.baseVersion} to={fresh.baseVersion} />
      {merged === false && (
        <p className="text-muted">It changes the same lines as you did. Copy over whatever you want to keep.</p>
      )}
      <Button
        variant="secondary"
        size="sm"
        onClick={() => onRebase({ ...fresh, files: draft.files, typed: merged === false ? draft.typed : merged })}
      >
        {merged === false ? "Put my text in its place" : "Keep their changes and mine"}
      </Button>
    </div>
  );
}

function Editor({ page, fresh, onSaved, onCancel }: WritingProps & { fresh: Draft }): ReactNode {
  const { documents } = useTRPCClient();
  const { room, seat, document: newest } = page;
  const { roomId, terms } = room;
  const [stored, setDraft, { removeItem }] = useDocumentDraft(seat.participantId);
  const draft = stored ?? fresh;
  const { baseVersion, base, typed } = draft;
  const standing = newest?.files ?? [];
  const { files = standing } = draft;
  const uploads = useUploads({ roomId }, files.length, (file) =>
    setDraft((current = fresh) => ({ ...current, files: [...(current.files ?? standing), file] })),
  );
  const form = useForm({
    schema: writeInput,
    initial: { note: "" },
    toInput: ({ note }) => ({
      roomId,
      baseVersion,
      note,
      text: withEndingsOf(base, typed),
      values: newest?.values,
      files: idsOf(files),
    }),
    labels: { text: "Text" },
    send: (input, idempotencyKey) => documents.write.mutate({ ...input, idempotencyKey }),
    onSaved(written) {
      removeItem();
      onSaved(written);
    },
  });
  const isOvertaken = fresh.baseVersion > baseVersion && !form.isBusy;
  const isUnchanged = typed === withLineFeeds(base) && idsOf(files).join() === idsOf(standing).join();
  const hint = terms
    ? `${terms.map(({ key }) => `{{${key}}}`).join(", ")}: each is filled in from the offer.`
    : "Plain words will do. # starts a heading, and - a list.";
  return (
    <Form
      form={form}
      verb="Save the version"
      onCancel={onCancel}
      incomplete={isOvertaken || isUnchanged || uploads.unfinished.length > 0}
    >
      <FileDrop onFiles={uploads.add} className="flex flex-col gap-2 rounded-md">
        <Field label="Text" hint={hint}>
          {(control) => (
            <Textarea
              {...control}
              required
              value={typed}
              readOnly={form.isBusy}
              onChange={({ target }) => setDraft({ ...draft, typed: target.value })}
              className="max-h-[50dvh] min-h-52 font-serif text-lg/snug sm:text-lg/snug"
            />
          )}
        </Field>
        <DraftFiles {...{ files, uploads }} onChange={(kept) => setDraft({ ...draft, files: kept })} />
        <AttachButton variant="secondary" size="sm" onFiles={uploads.add} className="self-start">
          Attach files
        </AttachButton>
      </FileDrop>
      {isOvertaken && <Overtaken {...{ roomId, draft, fresh }} onRebase={setDraft} />}
      <TextField label="What you changed" name="note" optional autoComplete="off" />
      {stored && (
        <Button variant="ghost" size="sm" onClick={removeItem} className="self-start">
          Throw my draft away
        </Button>
      )}
    </Form>
  );
}

export function DocumentEditor(props: WritingProps): ReactNode {
  const { room, document: newest } = props.page;
  const { data, error } = useVersion(room.roomId, newest?.version ?? 0);
  // An editor that was opened on nothing stays open while the first version loads.
  const [beganEmpty] = useState(newest === null);
  if (!data && !beganEmpty)
    return error ? <FailureNotice error={error} /> : <p className="text-muted text-sm">Fetching the text…</p>;
  const base = data?.template ?? data?.text ?? "";
  return <Editor {...props} fresh={{ baseVersion: data?.version ?? 0, base, typed: withLineFeeds(base) }} />;
}
