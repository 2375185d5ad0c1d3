import { useDeferredValue, useState, type KeyboardEvent, type ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { z } from "zod";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form, FormFailure } from "@/components/form/form";
import { useForm, type FormState } from "@/components/form/use-form";
import type { SourceMap } from "@/components/markdown/source-map";
import { Button } from "@/components/ui/button";
import { mayDiscard } from "@/components/ui/typed-text";
import type { NewComment } from "@/server/comments/comment.inputs";
import { COMMENT_LIMITS } from "@/server/comments/limits";
import { filled, text } from "@/server/platform/validation";
import { Quotation } from "./quotation";
import { useReview } from "./review-state";
import type { SelectedWords } from "./selected-words";
import { suggestionOf } from "./suggestion";

/** A comment that is being written. It keeps the map of its own version, so a newer one can arrive meanwhile. */
export interface Draft {
  selected: SelectedWords;
  map: SourceMap;
  suggests: boolean;
}

const shortcutsOf = (form: FormState, cancel: () => void) => (event: KeyboardEvent) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.submit();
  if (event.key === "Escape" && !event.nativeEvent.isComposing) cancel();
};

function Buttons({ form, verb, onCancel }: { form: FormState; verb: string; onCancel: () => void }): ReactNode {
  return (
    <div className="ms-auto flex gap-1.5">
      <Button variant="ghost" size="sm" onClick={onCancel} className="pointer-coarse:h-10">
        Cancel
      </Button>
      <Button type="submit" size="sm" busy={form.isBusy} className="pointer-coarse:h-10">
        {verb}
      </Button>
    </div>
  );
}

export function ReplyForm({ id }: { id: string }): ReactNode {
  const { roomId, seatId, dispatch } = useReview();
  const { comments } = useTRPCClient();
  const form = useForm({
    schema: z.object({ text: filled(text(COMMENT_LIMITS.textCharacters)) }),
    initial: { text: "" },
    send: (input, idempotencyKey) => comments.act.mutate({ roomId, id, action: "reply", ...input, idempotencyKey }),
    onSaved: () => close(),
    afterwards: "clear",
    keptAs: `reply:${seatId}:${id}`,
  });
  function close(): void {
    form.element.current?.closest("article")?.focus({ preventScroll: true });
    dispatch({ type: "reply", id, isReplying: false });
  }
  return (
    <Form form={form} aria-label="Reply" onKeyDown={shortcutsOf(form, close)}>
      <TextField name="text" label="Your reply" multiline autoFocus className="max-h-48 min-h-16" />
      <FormFailure form={form} />
      <Buttons form={form} verb="Send the reply" onCancel={close} />
    </Form>
  );
}

function schemaFor({ selected, map, suggests }: Draft): z.ZodType<NewComment> {
  const reason = text(COMMENT_LIMITS.textCharacters);
  const { start, quote } = selected;
  if (!suggests) return z.object({ text: filled(reason) }).transform((typed) => ({ ...typed, start, quote }));
  return z.object({ text: reason, replacement: text(COMMENT_LIMITS.quoteCharacters) }).transform((typed, context) => {
    const suggestion = suggestionOf(map, selected, typed.replacement);
    if (suggestion && suggestion.replacement !== suggestion.quote) return { ...typed, ...suggestion };
    const message = suggestion
      ? "must differ from the words that you selected"
      : "would break the table or list around them. Select the words of one cell or item";
    context.issues.push({ code: "custom", message, path: ["replacement"], input: typed });
    return z.NEVER;
  });
}

function Preview({ words }: { words: string }): ReactNode {
  const replacement = useDeferredValue(useWatch<{ replacement: string }, "replacement">({ name: "replacement" }));
  return (
    <div className="max-h-24 overflow-y-auto text-sm" tabIndex={0}>
      <Quotation quote={words} replacement={replacement === words ? null : replacement} />
    </div>
  );
}

interface NewCommentFormProps {
  draft: Draft;
  onClose: () => void;
}

export function NewCommentForm({ draft, onClose }: NewCommentFormProps): ReactNode {
  const { roomId, version: shownVersion, dispatch } = useReview();
  const { version, words } = draft.selected;
  const [suggests, setSuggests] = useState(draft.suggests);
  const { comments } = useTRPCClient();
  const form = useForm({
    schema: schemaFor({ ...draft, suggests }),
    initial: { text: "", replacement: words },
    send: (input, idempotencyKey) => comments.add.mutate({ roomId, version, ...input, idempotencyKey }),
    onSaved({ id }) {
      onClose();
      dispatch({ type: "jump", jump: { to: "comment", id, block: "nearest", takesFocus: true } });
    },
  });
  function cancel(): void {
    if (mayDiscard(form.element.current)) onClose();
  }

  return (
    <Form form={form} aria-label={suggests ? "New suggestion" : "New comment"} onKeyDown={shortcutsOf(form, cancel)}>
      {suggests ? <Preview words={words} /> : <Quotation quote={words} replacement={null} />}
      {shownVersion > version && (
        <p className="text-caution text-xs">
          Version {shownVersion} has arrived. You can still send this, and it follows these words if they are there.
        </p>
      )}
      {suggests && (
        <TextField
          name="replacement"
          label="Your words"
          hint="Leave it empty to suggest deleting them."
          multiline
          autoFocus
          required={false}
          onFocus={({ target }) => target.value === words && target.setSelectionRange(words.length, words.length)}
          className="max-h-36 min-h-11"
        />
      )}
      <TextField
        name="text"
        label={suggests ? "Why" : "Your comment"}
        optional={suggests}
        multiline
        autoFocus={!suggests}
        className={suggests ? "max-h-28 min-h-11" : "max-h-48"}
      />
      <FormFailure form={form} />
      <div className="flex flex-wrap items-center gap-1.5">
        {!suggests && (
          <button type="button" onClick={() => setSuggests(true)} className="link py-1 text-xs">
            Suggest other words
          </button>
        )}
        <Buttons form={form} verb={suggests ? "Send the suggestion" : "Send"} onCancel={cancel} />
      </div>
    </Form>
  );
}
