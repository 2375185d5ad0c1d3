import { randomUUID } from "node:crypto";
import { SendMessageRequest, StreamResponse, Task, Message } from "@a2a-js/sdk";
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from "@a2a-js/sdk/client";

export const A2A_VERSIONS = ["1.0", "0.3"];

/** A string is a text part, and anything else a data part. */
export const partsOf = (contents) =>
  contents.map((each) => (typeof each === "string" ? { text: each } : { data: each }));

/** A task, message or status update in a form that is short to check. */
function summaryOf({ id, taskId, contextId, status, parts = status?.message?.parts ?? [], artifacts = [] }) {
  return {
    id: id ?? taskId,
    contextId,
    state: status?.state.replace("TASK_STATE_", ""),
    text: parts.find((part) => part.text)?.text,
    ...parts.find((part) => part.data)?.data,
    artifacts: Object.fromEntries(artifacts.map(({ name, parts: [part] }) => [name, part.text ?? part.url])),
  };
}

/** The SDK's own client in one room. It finds the door by the card, and keeps the token that a join gives. */
export async function connectA2a(server, contextId, version = "1.0") {
  const legacyCompat = { enabled: true };
  const session = { token: undefined };
  const fetchImpl = (url, init) =>
    fetch(url, {
      ...init,
      headers: { ...init.headers, ...(session.token && { authorization: `Bearer ${session.token}` }) },
    });
  const card = await (
    await fetch(`${server.url}/.well-known/agent-card.json`, { headers: { "a2a-version": version } })
  ).json();
  // A client of 0.3 does not know this field.
  if (version === "0.3") delete card.supportedInterfaces;
  const client = await new ClientFactory({
    transports: [new JsonRpcTransportFactory({ fetchImpl, legacyCompat })],
    cardResolver: new DefaultAgentCardResolver({ legacyCompat }),
  }).createFromAgentCard(card);
  const requestOf = (contents, { configuration, ...more } = {}) =>
    SendMessageRequest.fromJSON({
      message: { messageId: randomUUID(), contextId, role: "ROLE_USER", parts: partsOf([contents].flat()), ...more },
      configuration,
    });
  async function send(contents, more) {
    const answer = await client.sendMessage(requestOf(contents, more));
    return summaryOf("messageId" in answer ? Message.toJSON(answer) : Task.toJSON(answer));
  }
  async function eventsOf(stream) {
    const events = [];
    for await (const event of stream) {
      const [[kind, value]] = Object.entries(StreamResponse.toJSON(event));
      events.push({ kind, ...summaryOf({ artifacts: value.artifact && [value.artifact], ...value }) });
    }
    return events;
  }
  return Object.assign(session, {
    client,
    send,
    sendAndGo: (contents, more) => send(contents, { configuration: { returnImmediately: true }, ...more }),
    stream: (contents, more) => eventsOf(client.sendMessageStream(requestOf(contents, more))),
    subscribe: (id) => eventsOf(client.resubscribeTask({ id })),
    task: async (id) => summaryOf(Task.toJSON(await client.getTask({ id }))),
    async join(name, fields) {
      const joined = await send({ tool: "join_room", display_name: name, ...fields });
      session.token = joined.results[0].participant_token;
      return joined;
    },
  });
}
