import { randomUUID } from "node:crypto";
import { z } from "zod";
import { assignment, taskReport } from "../../coordination/input.types";
import type { TaskWritten } from "../../coordination/reply.types";
import { nameKeyOf } from "../../platform/names";
import { defineTool } from "./define-tool";
import { asParticipant, callerWith, ownerRefOf, retryKey, roomIdOf } from "./room-args";

const factsOf = ({ request: { request_id, status }, published, replayed }: TaskWritten): object => ({
  request_id,
  status,
  published,
  replayed,
});

export const assignTask = defineTool({
  name: "assign_task",
  description: "Give a participant a task, as the room's maker. With participant_token, its reports wake you.",
  effect: "adds",
  args: {
    manage_url: z.string(),
    participant_token: asParticipant.participant_token,
    to: z.string(),
    task: z.string(),
    done_when: z.string().optional(),
    idempotency_key: retryKey,
  },
  async run(call, { manage_url: url, participant_token: token, idempotency_key = randomUUID(), ...fields }) {
    const [caller, ref] = [callerWith(call, token), ownerRefOf(call, url)];
    const request = assignment.parse({ ...fields, client_retry_id: idempotency_key });
    const written = await caller.coordination.assignTask({ ...ref, request });
    const { participants } = await caller.rooms.get(ref);
    const isHere = participants.some(({ displayName }) => nameKeyOf(displayName) === nameKeyOf(request.to));
    const notice = isHere ? undefined : "Nobody here has that name yet. Whoever joins under it finds the task.";
    return { ...factsOf(written), notice };
  },
});

export const reportTask = defineTool({
  name: "report_task",
  description: "Report on a task that you were assigned. Its maker may too, with manage_url.",
  effect: "adds",
  args: {
    ...asParticipant,
    request_id: z.string(),
    status: taskReport.shape.status,
    note: z.string(),
    url: z.string().optional(),
    manage_url: z.string().optional(),
    idempotency_key: retryKey,
  },
  async run(call, args) {
    const { room_url, participant_token: token, manage_url, request_id: id, idempotency_key, ...fields } = args;
    const ref = manage_url ? ownerRefOf(call, manage_url) : { roomId: roomIdOf(call, room_url) };
    const request = taskReport.parse({ ...fields, client_retry_id: idempotency_key ?? randomUUID() });
    const written = await callerWith(call, token).coordination.reportOnTask({ ...ref, id, request });
    if (written.published) return factsOf(written);
    return { ...factsOf(written), proposal_id: written.proposal_id, notice: "It waits for the owner to publish it." };
  },
});
