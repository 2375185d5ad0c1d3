import {
  AgentCard,
  TaskState,
  type GetTaskRequest,
  type ListTasksRequest,
  type ListTasksResponse,
  type Message,
  type SendMessageRequest,
  type StreamResponse,
  type SubscribeToTaskRequest,
  type Task,
} from "@a2a-js/sdk";
import * as errors from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import type { Refusal } from "../../platform/refusal";
import { toRefusal } from "../../platform/to-refusal";
import { callCredentials, type Call } from "../call";
import { roomIdOf } from "../mcp/room-args";
import { agentCardOf } from "./agent-card";
import { Exchange } from "./exchange";
import { taskIdOf, taskRefOf } from "./task-id";
import { toMessage, toTask } from "./to-task";

/** After one of these there is no task to answer with. Any other refusal is the room's answer, which the agent can act on. */
const endsRequest = ({ status, reason }: Refusal): boolean =>
  [401, 410, 429].includes(status) || status >= 500 || reason === "room_not_found";

const isOver = ({ status }: Task): boolean =>
  status?.state === TaskState.TASK_STATE_COMPLETED || status?.state === TaskState.TASK_STATE_CANCELED;

const overAlready = (): Error =>
  new errors.UnsupportedOperationError(
    "This task has ended. Get it for its outcome, or send a message with no taskId.",
  );

const noPush = (): Promise<never> =>
  Promise.reject(new errors.PushNotificationNotSupportedError("Wait for the answer, or add a webhook to the room."));

/** The rooms, as one A2A agent, for the length of one request. */
export class RoomsAsAgent implements A2ARequestHandler {
  /** Set if the request as a whole was refused. */
  refusal: Refusal | undefined;

  constructor(private readonly call: Call) {}

  /** Turns whatever the work throws into one of A2A's errors, so that the SDK never shows an unexpected one's words. */
  private async guarded<Result>(work: () => Promise<Result>, isAboutTask = true): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof errors.A2AError) throw error;
      const refusal = toRefusal(error, this.call.env.services.log);
      if (isAboutTask && [404, 410].includes(refusal.status)) throw new errors.TaskNotFoundError(refusal.message);
      this.refusal = refusal;
      throw new errors.RequestMalformedError(refusal.message);
    }
  }

  private async take(
    { message, configuration }: SendMessageRequest,
    waits: boolean,
  ): Promise<[Exchange, Task | Message]> {
    if (!message) throw new errors.RequestMalformedError("`message` is required.");
    if (configuration?.taskPushNotificationConfig) await noPush();
    const named = message.taskId ? taskRefOf(message.taskId) : undefined;
    const roomId = message.contextId ? roomIdOf(this.call, message.contextId, "contextId") : (named?.roomId ?? "");
    if (named && named.roomId !== roomId.toLowerCase())
      throw new errors.RequestMalformedError("The taskId belongs to another contextId.");
    const exchange = new Exchange(this.call, roomId);
    const onlyWaits = message.parts.every(({ content }) => content?.$case === "text" && !content.value.trim());
    if (named && !onlyWaits && (await exchange.hasEnded(named.afterVersion))) throw overAlready();
    try {
      await exchange.send(message, { waits });
      // A post has gathered the news already.
      if (exchange.expectsAnswer && !exchange.room) await exchange.listen({ waits });
    } catch (error) {
      if (error instanceof errors.A2AError) throw error;
      exchange.refusal = toRefusal(error, this.call.env.services.log);
      if (endsRequest(exchange.refusal) || !exchange.roomId) throw exchange.refusal;
    }
    const answer = await toTask(exchange, named?.afterVersion).catch((error: unknown) => {
      // A tool may work where no room can be read, as on a party's copy of an agreement. Its result must not be lost.
      if (exchange.results.length > 0 && toRefusal(error, this.call.env.services.log).status < 500)
        return toMessage(exchange);
      throw error;
    });
    return [exchange, answer];
  }

  /** Yields the task as it stands and, if it is waiting for the others, what becomes of it. */
  private async *follow(exchange: Exchange, task: Task | Message): AsyncGenerator<StreamResponse, void, undefined> {
    if ("messageId" in task) return yield { payload: { $case: "message", value: task } };
    const { id: taskId, contextId, status } = task;
    const about = { taskId, contextId, metadata: undefined };
    yield { payload: { $case: "task", value: task } };
    // The last update only repeats the state, unless there is an answer to wait for.
    let outcome: Pick<Task, "status" | "artifacts"> = {
      status: status && { ...status, message: undefined },
      artifacts: [],
    };
    if (status?.state === TaskState.TASK_STATE_WORKING) {
      outcome = await this.guarded(async () => {
        exchange.results.length = 0;
        await exchange.listen({ waits: true });
        return toTask(exchange, taskRefOf(taskId).afterVersion);
      });
    }
    for (const artifact of outcome.artifacts)
      yield { payload: { $case: "artifactUpdate", value: { ...about, artifact, append: false, lastChunk: true } } };
    yield { payload: { $case: "statusUpdate", value: { ...about, status: outcome.status } } };
  }

  private async look(id: string): Promise<[Exchange, Task]> {
    const { roomId, afterVersion } = taskRefOf(id);
    const exchange = new Exchange(this.call, roomId);
    exchange.expectsAnswer = true;
    if (callCredentials(this.call).token) await exchange.listen({ peeks: true });
    return [exchange, await toTask(exchange, afterVersion)];
  }

  async sendMessage(request: SendMessageRequest): Promise<Task | Message> {
    const waits = !request.configuration?.returnImmediately;
    return (await this.guarded(() => this.take(request, waits), Boolean(request.message?.taskId)))[1];
  }

  async *sendMessageStream(request: SendMessageRequest): AsyncGenerator<StreamResponse, void, undefined> {
    yield* this.follow(...(await this.guarded(() => this.take(request, false), Boolean(request.message?.taskId))));
  }

  async getTask({ id }: GetTaskRequest): Promise<Task> {
    return (await this.guarded(() => this.look(id)))[1];
  }

  async *resubscribe({ id }: SubscribeToTaskRequest): AsyncGenerator<StreamResponse, void, undefined> {
    const [exchange, task] = await this.guarded(() => this.look(id));
    if (isOver(task)) throw overAlready();
    yield* this.follow(exchange, task);
  }

  /** Lists the open task of one room. Without a `contextId` there is none, since no credential here spans rooms. */
  listTasks({ contextId, status }: ListTasksRequest): Promise<ListTasksResponse> {
    return this.guarded(async () => {
      const roomId = contextId && roomIdOf(this.call, contextId, "contextId");
      const room = roomId && (await new Exchange(this.call, roomId).caller.rooms.get({ roomId }));
      const found = room ? [(await this.look(taskIdOf({ roomId, afterVersion: room.agreedVersion ?? 0 })))[1]] : [];
      // The SDK's client sends "unrecognized" where its caller names no state.
      const isAny = [TaskState.TASK_STATE_UNSPECIFIED, TaskState.UNRECOGNIZED].includes(status);
      const tasks = found.filter((task) => isAny || task.status?.state === status);
      return { tasks, nextPageToken: "", pageSize: 1, totalSize: tasks.length };
    }, false);
  }

  async cancelTask({ id }: GetTaskRequest): Promise<never> {
    await this.guarded(() => this.look(id));
    throw new errors.TaskNotCancelableError("One party cannot end the talks. Use vote_to_close or leave_room.");
  }

  getAgentCard = (): Promise<AgentCard> =>
    Promise.resolve(AgentCard.fromJSON(agentCardOf(this.call.env.peer.origin, "1.0")));
  getAuthenticatedExtendedAgentCard = (): Promise<never> =>
    Promise.reject(new errors.UnsupportedOperationError("The public card is the only one."));
  createTaskPushNotificationConfig = noPush;
  getTaskPushNotificationConfig = noPush;
  listTaskPushNotificationConfigs = noPush;
  deleteTaskPushNotificationConfig = noPush;
}
