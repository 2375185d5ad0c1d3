import { createHash } from "node:crypto";
import { Role, TaskState, type Artifact, type Message, type Part, type Task } from "@a2a-js/sdk";
import { z } from "zod";
import type { Failure } from "../model/model.types";
import type { RemoteState } from "./remote-state";

/** What an agent answered. `others` counts the parts that are neither text nor data, such as files. */
export interface Said {
  text: string;
  data: unknown[];
  others: number;
}

/** An agent's reply, and what to remember of it. With neither `said` nor `ended`, its task is still at work. */
export interface Reply extends Pick<RemoteState, "contextId" | "task"> {
  said?: Said;
  /** Why the task ended with no answer. */
  ended?: Failure;
}

const MOST_ARTIFACTS = 500;
const remoteId = z.string().max(1000);

const ENDINGS: Partial<Record<TaskState, Failure>> = {
  [TaskState.TASK_STATE_FAILED]: { kind: "outage", detail: "The agent's task failed." },
  [TaskState.TASK_STATE_CANCELED]: { kind: "outage", detail: "The agent's task was canceled." },
  [TaskState.TASK_STATE_REJECTED]: { kind: "refused", detail: "The agent rejected the task." },
  [TaskState.TASK_STATE_AUTH_REQUIRED]: { kind: "refused", detail: "The agent asks for more credentials." },
};

const hashOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 22);

const textsIn = (parts: Part[]): string[] =>
  parts.flatMap(({ content }) => (content?.$case === "text" ? z.string().parse(content.value) : []));

/** An artifact's parts are pieces of one text, and a message's are paragraphs. What stands in both is taken once. */
function saidIn(artifacts: Part[][], message: Part[]): Said {
  const texts = [...artifacts.map((parts) => textsIn(parts).join("")), textsIn(message).join("\n\n")];
  const contents = [...artifacts.flat(), ...message].map(({ content }) => content);
  const data = contents.flatMap((content): unknown[] => (content?.$case === "data" ? [content.value] : []));
  return {
    text: [...new Set(texts.map((text) => text.trim()))].filter(Boolean).join("\n\n"),
    data: [...new Map(data.map((each) => [hashOf(each), each])).values()],
    others: contents.filter((content) => content?.$case !== "text" && content?.$case !== "data").length,
  };
}

const markOf = ({ artifactId, parts }: Artifact): string => `${hashOf(artifactId)} ${parts.length} ${hashOf(parts)}`;

/** An artifact that has only grown gives its added parts, and one that was rewritten gives all. */
function newPartsOf(artifact: Artifact, taken: string[]): Part[] {
  const prefix = `${hashOf(artifact.artifactId)} `;
  const earlier = taken.find((mark) => mark.startsWith(prefix));
  const count = Number(earlier?.split(" ")[1] ?? 0);
  return earlier === markOf({ ...artifact, parts: artifact.parts.slice(0, count) })
    ? artifact.parts.slice(count)
    : artifact.parts;
}

/** A task that goes on over several turns still lists its earlier artifacts, which must not be posted again. */
function answerIn({ status, artifacts, history }: Task, taken: string[]): { said: Said; hashes: string[] } {
  if (artifacts.length > MOST_ARTIFACTS) throw new Error("Too many artifacts");
  const fresh = artifacts.map((artifact) => newPartsOf(artifact, taken));
  // Some agents leave their answer only in the history.
  const message = status?.message ?? (fresh.flat().length === 0 ? history.at(-1) : undefined);
  const messageHash = hashOf([message]);
  const isNew = message?.role === Role.ROLE_AGENT && !taken.includes(messageHash);
  return {
    said: saidIn(fresh, isNew ? message.parts : []),
    hashes: [messageHash, ...artifacts.map(markOf)],
  };
}

/** Throws if the answer is not A2A. `open` is the task as it was after the last answer. */
export function readReply(answer: Message | Task, open?: RemoteState["task"]): Reply {
  const contextId = remoteId.parse(answer.contextId) || undefined;
  if ("messageId" in answer) {
    if (answer.role !== Role.ROLE_AGENT) throw new Error("Not the agent's message");
    return { contextId, task: open, said: saidIn([], answer.parts) };
  }
  const id = remoteId.min(1).parse(answer.id);
  const task = open?.id === id ? open : { id, taken: [] };
  const { state = TaskState.UNRECOGNIZED, timestamp, message } = answer.status ?? {};
  if (ENDINGS[state]) return { contextId, task: undefined, ended: ENDINGS[state] };
  if (state === TaskState.TASK_STATE_SUBMITTED || state === TaskState.TASK_STATE_WORKING) return { contextId, task };
  const isComplete = state === TaskState.TASK_STATE_COMPLETED;
  if (!isComplete && state !== TaskState.TASK_STATE_INPUT_REQUIRED) throw new Error("Unknown state");

  // Until it starts on the new message, a task may still show the status that ended its last turn.
  const statusHash = hashOf([state, timestamp, message]);
  if ((timestamp ?? message) && task.taken.includes(statusHash)) return { contextId, task };
  const { said, hashes } = answerIn(answer, task.taken);
  return { contextId, task: isComplete ? undefined : { id, taken: [statusHash, ...hashes] }, said };
}
