import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { jsonRpcHandler, restHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import express from "express";
import { partsOf } from "./a2a-client";

const messageOf = ({ contextId }, contents, taskId) => ({
  messageId: randomUUID(),
  contextId,
  taskId,
  role: "ROLE_AGENT",
  parts: partsOf([contents].flat()),
});

/** A step that answers with a task. It works until `until` resolves, and then takes `state`. */
export const inTask =
  (contents, { state = "COMPLETED", artifact, until } = {}) =>
  async (_news, context, bus) => {
    const { taskId, contextId } = context;
    const statusOf = (name, message) => ({ state: `TASK_STATE_${name}`, message, timestamp: new Date().toISOString() });
    // As many agents do, this shows a task that goes on just as it was left, until there is something new.
    bus.publish(AgentEvent.task(context.task ?? Task.fromJSON({ id: taskId, contextId, status: statusOf("WORKING") })));
    await until;
    if (artifact) {
      const made = { artifactId: randomUUID(), parts: partsOf([artifact].flat()) };
      bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, artifact: made })));
    }
    const status = statusOf(state, contents && messageOf(context, contents, taskId));
    bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status })));
  };

function cardOf(url, version, binding) {
  const about = { name: "Test agent", description: "Follows a script.", version: "1", capabilities: {}, skills: [] };
  const card = { ...about, defaultInputModes: ["text/plain"], defaultOutputModes: ["text/plain"] };
  return version === "0.3"
    ? { ...card, url, protocolVersion: "0.3.0", preferredTransport: binding }
    : { ...card, supportedInterfaces: [{ url, protocolBinding: binding, protocolVersion: version }] };
}

/**
 * An agent on the SDK's own server. Each message takes the next step of its script, and is then left unanswered. A step
 * is a string for text, an object for data, a list of those, `inTask(…)`, or a function that gives one from the news.
 */
function scriptedAgent(url, { version = "1.0", binding = "JSONRPC", endpoint = `${url}/rpc` }, steps) {
  const agent = {
    url,
    /** Each message that it got, as `{messageId, contextId, taskId, text, news}`. */
    heard: [],
    /** Each HTTP request, as `{path, headers, body}`. */
    requests: [],
    /** Express handlers, each of which gets one POST in place of the agent. */
    faults: [],
    canceled: [],
    script: (...more) => void steps.push(...more),
  };
  const executor = {
    async execute(context, bus) {
      const { parts, ...ids } = Message.toJSON(context.userMessage);
      const news = parts[1]?.data;
      agent.heard.push({ ...ids, text: parts[0].text, news });
      const step = steps.shift() ?? inTask();
      const contents = typeof step === "function" ? await step(news, context, bus) : step;
      if (typeof contents === "function") await contents(news, context, bus);
      else if (contents) bus.publish(AgentEvent.message(Message.fromJSON(messageOf(context, contents))));
      bus.finished();
    },
    async cancelTask(taskId, bus) {
      agent.canceled.push(taskId);
      const status = { state: "TASK_STATE_CANCELED" };
      bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, status })));
    },
  };
  const supportedInterfaces = [{ url: endpoint, protocolBinding: binding, protocolVersion: version }];
  const card = AgentCard.fromJSON({ ...cardOf(endpoint, "1.0", binding), supportedInterfaces });
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);
  const options = {
    requestHandler,
    userBuilder: UserBuilder.noAuthentication,
    legacyCompat: { enabled: version === "0.3" },
  };
  const router = express.Router();
  router.use(express.json({ type: ["json", "+json"] }), (request, response, next) => {
    agent.requests.push({ path: request.path, headers: request.headers, body: request.body });
    const fault = request.method === "POST" && agent.faults.shift();
    return fault ? fault(request, response, next) : next();
  });
  router.get("/.well-known/agent-card.json", (_request, response) => response.json(cardOf(endpoint, version, binding)));
  router.use("/rpc", (binding === "JSONRPC" ? jsonRpcHandler : restHandler)(options));
  return { agent, router };
}

/** A site on loopback for A2A agents. A server reaches it if `host` is in its `OUTBOUND_ALLOW_HOSTS`. */
export async function startA2aSite() {
  const app = express();
  const listener = app.listen(0, "127.0.0.1");
  await once(listener, "listening");
  const host = `127.0.0.1:${listener.address().port}`;
  return {
    host,
    /** A new agent at a path of its own. `endpoint` has its card name another address for the calls. */
    agent(steps = [], options = {}) {
      const path = `/${randomUUID()}`;
      const { agent, router } = scriptedAgent(`http://${host}${path}`, options, [...steps]);
      app.use(path, router);
      return agent;
    },
    stop: () => listener.close().closeAllConnections(),
  };
}
