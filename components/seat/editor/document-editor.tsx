import { useState, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPCClient } from "@/components/api/trpc";
import { useVersion, useVersions } from "@/components/document/use-document";
import { ValuesList } from "@/components/document/values-list";
import { AttachButton } from "@/components/files/attach-button";
import { DraftFiles } from "@/components/files/draft-files";
import { FileDrop } from "@/components/files/file-drop";
import { FileName } from "@/components/files/file-name";
import { useUploads } from "@/components/files/use-uploads";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { ChooseContract } from "@/components/import/choose-contract";
import { ConversionWarnings } from "@/components/import/conversion-warnings";
import { looksLikeContract } from "@/components/import/imported";
import { useRichPaste } from "@/components/import/paste/use-rich-paste";
import { ImportedFile } from "@/components/import/use-contract-file";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { writeInput } from "@/server/documents/document.inputs";
import type { VersionSummary } from "@/server/documents/document.types";
import type { WritingProps } from "../writing";
import { changedParties, draftOn, hasSameContent, idsOf, isUnchanged, useDocumentDraft, type Draft } from "./draft";
import { withEndingsOf } from "./line-endings";
import { NewerVersion } from "./newer-version";
import { PartyPicker } from "./party-picker";
import { useDraftFile } from "./use-draft-file";
import { useLostReply } from "./use-lost-reply";

function Editor({ fresh, ...props }: WritingProps & { fresh: Draft }): ReactNode {
  const { page, onSaved, onCancel } = props;
  const { documents } = useTRPCClient();
  const { room, seat, document: newest } = page;
  const { roomId, terms } = room;
  const [stored, setDraft, { removeItem }] = useDocumentDraft(seat.participantId);
  const draft = stored ?? fresh;
  const { baseVersion, base, typed } = draft;
  const { data: versions } = useVersions(room);
  const summaryOf = (version: number): VersionSummary | undefined =>
    newest?.version === version ? newest : versions?.find((each) => each.version === version);
  const baseSummary = summaryOf(baseVersion);
  const standing = baseSummary?.files ?? [];
  const { files = standing } = draft;
  const uploads = useUploads({ roomId }, files.length, (file) =>
    setDraft((current = fresh) => ({ ...current, files: [...(current.files ?? standing), file] })),
  );
  const fromFile = useDraftFile(page, draft, fresh, setDraft);
  const { imported } = fromFile;
  const form = useForm({
    schema: writeInput,
    initial: { note: "" },
    toInput({ note }) {
      const parties = changedParties(draft, baseSummary);
      // A change of parties goes without the text, so that the words do not become this person's own.
      if (parties && baseSummary && !imported && hasSameContent(draft, baseSummary))
        return { roomId, baseVersion, note, parties };
      const text = withEndingsOf(base, typed);
      const values = imported?.values ?? newest?.values;
      return { roomId, baseVersion, note, parties, text, values, files: idsOf(files) };
    },
    labels: { text: "Text", parties: "Who has to approve" },
    send(input, idempotencyKey) {
      setDraft({ ...draft, sent: input.text ?? base });
      if (fromFile.save && input.text) return fromFile.save(input, idempotencyKey);
      return documents.write.mutate({ ...input, idempotencyKey });
    },
    onSaved(written) {
      removeItem();
      onSaved(written);
    },
  });
  useLostReply(props, !form.isBusy);
  const paste = useRichPaste();
  const isOvertaken = fresh.baseVersion > baseVersion && !form.isBusy;
  const offersAnew = imported?.values !== undefined && !imported.unchanged;
  const hasNews =
    !isUnchanged(draft, baseSummary) || offersAnew || Boolean(imported?.keepOriginal && imported.comments);

  /** A contract that is dropped on the text replaces it. Anything else is attached. */
  function takeDropped(dropped: FileList): void {
    const [file, another] = dropped;
    if (file && !another && looksLikeContract(file)) fromFile.read(file);
    else uploads.add(dropped);
  }

  const hint = terms
    ? `${terms.map(({ key }) => `{{${key}}}`).join(", ")}: each is filled in from the offer.`
    : "Plain words will do. # starts a heading, and - a list.";
  return (
    <Form
      form={form}
      verb="Save the version"
      onCancel={onCancel}
      incomplete={isOvertaken || !hasNews || fromFile.isReading || uploads.unfinished.length > 0}
    >
      <FileDrop onFiles={takeDropped} className="flex flex-col gap-2 rounded-md">
        {imported && <ImportedFile imported={imported} onChange={fromFile.change} onRemove={fromFile.undo} />}
        {!imported && draft.fileName && (
          <Notice>
            This text came from <FileName name={draft.fileName} />. To share that file and its comments, choose it
            again.
          </Notice>
        )}
        <Field label="Text" hint={hint}>
          {(control) => (
            <Textarea
              {...control}
              required
              value={typed}
              readOnly={form.isBusy}
              onPaste={paste.onPaste}
              onChange={({ target }) => setDraft({ ...draft, typed: target.value })}
              className="max-h-[50dvh] min-h-52 font-serif text-lg/snug sm:text-lg/snug"
            />
          )}
        </Field>
        <ConversionWarnings warnings={paste.warnings} />
        <FailureNotice error={fromFile.error} />
      </FileDrop>
      <FileDrop onFiles={uploads.add} className="flex flex-col gap-2 rounded-md">
        {imported?.values && <ValuesList values={imported.values} />}
        <DraftFiles {...{ files, uploads }} onChange={(kept) => setDraft({ ...draft, files: kept })} />
        <div className="flex flex-wrap gap-2">
          <AttachButton variant="secondary" size="sm" onFiles={uploads.add}>
            Attach files
          </AttachButton>
          <ChooseContract busy={fromFile.isReading} onFile={fromFile.read}>
            Take the text from a file
          </ChooseContract>
        </div>
      </FileDrop>
      <PartyPicker
        page={page}
        kept={idsOf(baseSummary?.parties ?? page.possibleParties)}
        chosen={draft.parties}
        onChange={(parties) => setDraft({ ...draft, parties })}
      />
      {isOvertaken && <NewerVersion {...{ room, draft, fresh, summaryOf }} onMerged={setDraft} />}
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
  // An editor that was opened before there was any version stays open while the first one loads.
  const [beganEmpty] = useState(newest === null);
  if (!data && !beganEmpty)
    return error ? <FailureNotice error={error} /> : <p className="text-muted text-sm">Fetching the text…</p>;
  return <Editor {...props} fresh={draftOn(data)} />;
}
