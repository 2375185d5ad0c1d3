import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { FailureNotice } from "@/components/api/failure-notice";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { RoomView } from "@/server/room/room.types";
import type { SeatPage } from "@/server/seats/seat.types";

function Ballot({ room: { roomId, closeVote }, onDone }: { room: RoomView; onDone: () => void }): ReactNode {
  const { rooms } = useTRPCClient();
  const form = useForm({
    schema: async () => (await import("@/server/room/room.inputs")).voteInput,
    initial: { roomId, summary: closeVote.summaries.findLast(({ standing }) => standing)?.summary ?? "" },
    send: (input) => rooms.vote.mutate(input),
    onSaved: onDone,
  });
  return (
    <Form form={form} verb="Cast my vote" onCancel={onDone}>
      <TextField
        label="Your summary"
        name="summary"
        optional
        multiline
        hint="It is shown as your own words, and binds nobody. To agree on something, approve it in the document before the room closes."
        className="max-h-72"
      />
    </Form>
  );
}

export function VoteButton({ page: { room, seat } }: { page: SeatPage }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const withdraw = useMutation(useTRPC().rooms.vote.mutationOptions());
  const hasVoted = room.closeVote.voterIds?.includes(seat.participantId);
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <Button variant="secondary" onClick={() => setOpen(true)}>
          {!hasVoted ? "Vote to close" : seat.voice === "person" ? "Change my vote" : "Vote myself"}
        </Button>
        {hasVoted && (
          <Button
            variant="ghost"
            busy={withdraw.isPending}
            onClick={() => withdraw.mutate({ roomId: room.roomId, vote: false })}
          >
            Withdraw the vote
          </Button>
        )}
      </div>
      <FailureNotice error={withdraw.error} />
      <Dialog
        open={isOpen}
        onClose={() => setOpen(false)}
        title="Vote to close"
        description="The room closes when everyone in it has voted."
      >
        <Ballot room={room} onDone={() => setOpen(false)} />
      </Dialog>
    </>
  );
}
