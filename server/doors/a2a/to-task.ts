import { randomUUID } from "node:crypto";
import { Role, TaskState, type Artifact, type Message, type Part, type Task } from "@a2a-js/sdk";
import type { RoomFacts } from "../../room/room.types";
import { errorOf } from "../mcp/define-tool";
import { messagesOf } from "../mcp/result-size";
import { concernsText, cornerText, markdownOf } from "../thread/markdown";
import { threadCornerOf } from "../thread/render";
import type { Exchange } from "./exchange";
import { taskIdOf } from "./task-id";

const partOf = (content: Part["content"], mediaType: string, filename = ""): Part => ({
  content,
  mediaType,
  filename,
  metadata: undefined,
});
const textPart = (value: string, mediaType = "text/markdown", filename = ""): Part =>
  partOf({ $case: "text", value }, mediaType, filename);

/** The words are for a model, with each speaker's quoted under its name. The data says the same for a program. */
function statusPartsOf({ news, results, refusal, nextAfter, timedOut, room }: Exchange): Part[] {
  const { messages, notice } = messagesOf(news);
  const corner = threadCornerOf(news.corner);
  const words = [
    refusal && `Refused: ${refusal.message} ${refusal.hint}\n\n`,
    ...messages.map(markdownOf),
    cornerText(corner),
    concernsText(news.coordination),
    timedOut && messages.length === 0 && "Nobody has answered yet. Send an empty text to wait again.\n",
  ]
    .filter(Boolean)
    .join("");
  const data = {
    results: results.length > 0 ? results : undefined,
    ...(refusal && errorOf(refusal)),
    messages,
    corner,
    coordination: news.coordination,
    next_after: nextAfter,
    timed_out: timedOut || undefined,
    room_status: room?.status,
    notice: notice ?? room?.notice,
  };
  return [...(words ? [textPart(words)] : []), partOf({ $case: "data", value: data }, "application/json")];
}

/** The first version after `afterVersion` that was agreed, so that a complete task never changes. */
async function artifactsOf({ call, caller, roomId }: Exchange, afterVersion: number): Promise<Artifact[]> {
  const versions = await caller.documents.versions({ roomId });
  const version = Math.min(
    ...versions.flatMap((each) => (each.agreed && each.version > afterVersion ? each.version : [])),
  );
  const { jws, text } = await caller.documents.certificate({ roomId, version });
  const pdfUrl = `${call.env.peer.origin}/api/v1/rooms/${roomId}/agreement.pdf?version=${version}`;
  const artifact = (description: string, part: Part): Artifact => ({
    artifactId: `${part.filename}.${version}`,
    name: part.filename,
    description,
    parts: [part],
    metadata: { version },
    extensions: [],
  });
  return [
    artifact("The agreed text", textPart(text, "text/markdown", "document.md")),
    artifact("Who approved exactly that text", textPart(jws, "application/jose", "certificate.jws")),
    artifact(
      "Both as a sealed PDF. Fetch it with your token",
      partOf({ $case: "url", value: pdfUrl }, "application/pdf", "agreement.pdf"),
    ),
  ];
}

function stateOf(
  { expectsAnswer, refusal }: Exchange,
  { status, agreedVersion }: RoomFacts,
  afterVersion: number,
): TaskState {
  if ((agreedVersion ?? 0) > afterVersion) return TaskState.TASK_STATE_COMPLETED;
  if (status === "closed") return TaskState.TASK_STATE_CANCELED;
  return expectsAnswer && !refusal ? TaskState.TASK_STATE_WORKING : TaskState.TASK_STATE_INPUT_REQUIRED;
}

/** A message that names no task gets the one that its news completes, or else the one that is still open. */
function afterVersionOf({ news }: Exchange, { agreedVersion }: RoomFacts): number {
  const data = news.lines.findLast(({ event }) => event === "agreed")?.data;
  return data && "version" in data && data.version ? data.version - 1 : (agreedVersion ?? 0);
}

export function toMessage(exchange: Exchange, taskId = ""): Message {
  return {
    messageId: randomUUID(),
    contextId: exchange.roomId || randomUUID(),
    taskId,
    role: Role.ROLE_AGENT,
    parts: statusPartsOf(exchange),
    metadata: undefined,
    extensions: [],
    referenceTaskIds: [],
  };
}

export async function toTask(exchange: Exchange, givenVersion?: number): Promise<Task> {
  const { roomId } = exchange;
  const room = (exchange.room ??= (await exchange.caller.rooms.snapshot({ roomId })).facts);
  const afterVersion = givenVersion ?? afterVersionOf(exchange, room);
  const [id, state] = [taskIdOf({ roomId, afterVersion }), stateOf(exchange, room, afterVersion)];
  const message = toMessage(exchange, id);
  return {
    id,
    contextId: roomId,
    status: { state, message, timestamp: new Date().toISOString() },
    artifacts: state === TaskState.TASK_STATE_COMPLETED ? await artifactsOf(exchange, afterVersion) : [],
    history: [],
    metadata: undefined,
  };
}
