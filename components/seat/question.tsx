import { useState, type ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form, FormFailure } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { directionOf } from "@/server/platform/markdown/direction";
import { Markdown } from "@/components/markdown/markdown";
import { VisibleText } from "@/components/markdown/visible-text";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { ApprovalRequest, OpenQuestion } from "@/server/seats/seat.types";

interface QuestionProps {
  roomId: string;
  /** For a request for approval, this form only asks for a change. */
  question: OpenQuestion | ApprovalRequest;
}

/** The form that answers an agent's question. If a new question replaces it, the person must acknowledge that first. */
export function Question({ roomId, question }: QuestionProps): ReactNode {
  const { corner } = useTRPCClient();
  const { seq } = question;
  // An approval is given by the document's own button, which names the version.
  const isApproval = "reason" in question;
  const options = (!isApproval && question.options) || [];
  const [answers, setAnswers] = useState(seq);
  const [answered, setAnswered] = useState<number | null>();
  if (answers !== seq && answers === answered) setAnswers(seq);
  const isReplaced = answers !== seq;

  const form = useForm({
    schema: async () => (await import("@/server/agents/corner.types")).tellInput,
    initial: { content: "" },
    toInput: (values) => ({ ...values, roomId, answers }),
    async send(input, idempotencyKey) {
      await corner.tell.mutate({ ...input, idempotencyKey });
      setAnswered(input.answers);
    },
    afterwards: "clear",
  });
  const isLocked = isReplaced || form.isBusy || answered === seq;

  return (
    <Form form={form} aria-label={isApproval ? "Ask for a change" : "Answer your agent"} incomplete={isLocked}>
      {isReplaced && (
        <Notice tone="caution" title="A new question has replaced the one that you were reading.">
          <Button variant="secondary" size="sm" onClick={() => setAnswers(seq)} className="mt-2">
            Answer the new question
          </Button>
        </Notice>
      )}
      {!isApproval && (
        <>
          <div aria-live="polite" className="mb-1">
            <Markdown text={question.content} />
          </div>
          {options.map((option) => (
            <Button
              key={option}
              variant="secondary"
              disabled={isLocked}
              onClick={() => form.sendInstead({ roomId, answers, content: option })}
              className="h-auto min-h-11 justify-start py-2 text-start whitespace-normal"
            >
              <bdi dir={directionOf(option)} className="min-w-0 wrap-anywhere first-letter:uppercase">
                <VisibleText text={option} />
              </bdi>
            </Button>
          ))}
        </>
      )}
      <TextField
        label={
          isApproval
            ? "Or tell your agent what should change"
            : options.length > 0
              ? "Or in your own words"
              : "Your answer"
        }
        name="content"
        multiline
        className="max-h-60 min-h-11"
        fieldClassName="mt-1"
      />
      <FormFailure form={form} />
      <Button
        type="submit"
        variant={isApproval ? "secondary" : "primary"}
        busy={form.isBusy}
        disabled={isLocked}
        className="self-end"
      >
        {isApproval ? "Ask for the change" : "Answer"}
      </Button>
    </Form>
  );
}
