import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Markdown } from "@/components/markdown/markdown";
import { cn } from "@/components/ui/cn";
import type { CornerLineView } from "@/server/agents/corner.types";
import type { SeatPage } from "@/server/seats/seat.types";
import { Part } from "./part";
import { isSeated } from "./seat-state";

function CornerLine({ line: { from, content } }: { line: CornerLineView }): ReactNode {
  if (from === "system") return <p className="text-muted text-xs wrap-anywhere">{content}</p>;
  const isMine = from === "person";
  return (
    <div
      className={cn(
        "max-w-[88%] rounded-xl px-3.5 py-2 [&_.markdown]:text-base/snug",
        isMine ? "bg-well self-end" : "bg-sheet self-start border",
      )}
    >
      <p className="text-muted text-xs font-medium">{isMine ? "You" : "Your agent"}</p>
      <Markdown text={content} />
    </div>
  );
}

function TellForm({ roomId, isHosted }: { roomId: string; isHosted: boolean }): ReactNode {
  const { corner } = useTRPCClient();
  const form = useForm({
    schema: async () => (await import("@/server/agents/corner.types")).tellInput,
    initial: { roomId, content: "" },
    send: (input, idempotencyKey) => corner.tell.mutate({ ...input, idempotencyKey }),
    afterwards: "clear",
  });
  return (
    <Form form={form} verb="Tell it" className="print:hidden">
      <TextField
        label="Tell your agent"
        name="content"
        multiline
        hint={isHosted ? "Telling it something withdraws an approval of yours that is not yet final." : undefined}
        className="max-h-60 min-h-16"
      />
    </Form>
  );
}

/** The private line between a person and their agent. */
export function Corner({ id, page, className }: { id: string; page: SeatPage; className: string }): ReactNode {
  const { room, seat, corner, isAppRoom } = page;
  return (
    <Part id={id} title="Your corner" className={className}>
      <p className="text-muted flex gap-1.5 text-sm">
        <Lock aria-hidden className="mt-0.75 size-3.5 shrink-0" />
        {isAppRoom
          ? "The other side cannot read this. The app that made the room can."
          : "Only you and your agent read this."}
      </p>
      {corner.length > 0 && (
        // The reversed column keeps the newest line in view.
        <div
          role="log"
          aria-label="Corner"
          tabIndex={0}
          className="flex max-h-96 [scrollbar-width:thin] flex-col-reverse overflow-y-auto"
        >
          <div className="flex flex-col gap-2.5">
            {corner.map((line) => (
              <CornerLine key={line.seq} line={line} />
            ))}
          </div>
        </div>
      )}
      {isSeated(page) && seat.voice !== "person" && <TellForm roomId={room.roomId} isHosted={page.hosted !== null} />}
    </Part>
  );
}
