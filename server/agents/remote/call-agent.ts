import { AGENT_CARD_PATH, SendMessageRequest } from "@a2a-js/sdk";
import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
  type Client,
} from "@a2a-js/sdk/client";
import { OutboundRefused, type Outbound } from "../../platform/outbound/outbound";
import type { Failure } from "../model/model.types";
import { delayIn } from "../model/reply";
import { GUIDE } from "./news";
import { readReply, type Reply } from "./read-reply";
import type { RemoteState } from "./remote-state";
import type { RemoteAgent } from "./remote.inputs";

/** For one request. An agent that needs longer answers with a task, which is then followed. */
const BOUNDS = { timeoutMs: 120_000, maxReplyBytes: 2 * 1024 * 1024 };
const NOT_A2A = "The agent's answer was an error, or was not A2A 1.0 or 0.3.";
const NO_CARD = "No agent card was found that offers A2A 1.0 or 0.3, as JSON-RPC or HTTP+JSON.";

/** `forgot` means that the agent no longer has the task, or takes no more messages for it. */
export type Called = Reply | { failure: Failure; forgot?: boolean };

function failureOfStatus({ status, headers }: Response): Failure {
  const detail = `The agent's server answered with status ${status}.`;
  const retryAfterMs = delayIn(headers.get("retry-after"));
  if (status === 429) return { kind: "busy", detail, retryAfterMs };
  if (status >= 500 || status === 408 || status === 409) return { kind: "outage", detail, retryAfterMs };
  if (status < 400) return { kind: "refused", detail: `${detail} Redirects are not followed.` };
  const cause =
    status === 401 || status === 403 ? " Check its headers, which go only to the origin that was given." : "";
  return { kind: "refused", detail: detail + cause };
}

function failureToReach(error: unknown): Failure {
  const stop = [error, (error as Error).cause].find((each) => each instanceof OutboundRefused);
  if (stop) return { kind: "refused", detail: `The call was stopped. ${stop.message}` };
  return { kind: "outage", detail: "The agent could not be reached, or did not answer in time." };
}

/** An address may be the card's own. Otherwise the card is below it, or at the root of its origin. */
function cardUrlsOf(address: string): string[] {
  const { origin, pathname, search } = new URL(address);
  if (pathname.endsWith(".json")) return [address];
  return [...new Set([pathname.replace(/\/$/, ""), ""].map((path) => `${origin}${path}/${AGENT_CARD_PATH}${search}`))];
}

const reasonOf = (error: unknown): unknown => (error as { reason?: unknown } | null)?.reason;

/** One turn's calls to a remote agent. None throws, because the SDK's errors quote the agent's words and address. */
export class AgentCaller {
  /** How the last request ended. The SDK's errors do not tell. */
  private last: { status?: number; failure?: Failure } = {};

  constructor(
    private readonly outbound: Outbound,
    private readonly agent: RemoteAgent,
    private readonly signal: AbortSignal,
  ) {}

  /** A card may name any address, so every request is guarded, and only the given origin gets the headers. */
  private readonly fetchImpl: typeof fetch = async (input, init) => {
    this.last = {};
    const url = new URL(input instanceof Request ? input.url : input);
    const isOwn = url.origin === new URL(this.agent.url).origin;
    const headers = new Headers({ "user-agent": "Parlour" });
    for (const given of [isOwn ? this.agent.headers : null, init?.headers])
      new Headers(given ?? {}).forEach((value, name) => headers.set(name, value));
    try {
      const reply = await this.outbound.fetchWithin(BOUNDS)(url, {
        ...init,
        headers: [...headers],
        signal: this.signal,
      });
      const body = await reply.text();
      this.last = { status: reply.status, failure: reply.ok ? undefined : failureOfStatus(reply) };
      return new Response(body || null, reply);
    } catch (error) {
      this.last = { failure: failureToReach(error) };
      throw error;
    }
  };

  private async connect([cardUrl = "", ...others]: string[]): Promise<Client | Failure> {
    const options = { fetchImpl: this.fetchImpl, legacyCompat: { enabled: true } };
    // oxlint-disable-next-line typescript/no-unsafe-class-instance-assignment -- The SDK types these options as classes, but exports no constructor.
    const transports = [new JsonRpcTransportFactory(options), new RestTransportFactory(options)];
    const factory = new ClientFactory({ transports, cardResolver: new DefaultAgentCardResolver(options) });
    try {
      return await factory.createFromUrl(cardUrl, cardUrl);
    } catch {
      const { status, failure } = this.last;
      if (failure && status !== 404 && status !== 405) return failure;
      return others.length > 0 ? this.connect(others) : { kind: "outage", detail: NO_CARD };
    }
  }

  private async attempt({ task }: RemoteState, call: (client: Client) => Promise<Reply>): Promise<Called> {
    const client = await this.connect(cardUrlsOf(this.agent.url));
    if ("kind" in client) return { failure: client };
    try {
      return await call(client);
    } catch (error) {
      if (task && ["TASK_NOT_FOUND", "UNSUPPORTED_OPERATION"].includes(String(reasonOf(error))))
        return { failure: { kind: "outage", detail: "The agent no longer has its task." }, forgot: true };
      return { failure: this.last.failure ?? { kind: "outage", detail: NOT_A2A } };
    }
  }

  /** Sends the news as text and as data or, to an agent that will not take both, as text alone. */
  send(state: RemoteState, messageId: string, news: object): Promise<Called> {
    const { contextId, task } = state;
    const json = JSON.stringify(news);
    const text = { text: `${GUIDE}\n\n${json}`, mediaType: "text/plain" };
    const requestWith = (...parts: object[]): SendMessageRequest =>
      SendMessageRequest.fromJSON({
        message: { messageId, contextId, taskId: task?.id, role: "ROLE_USER", parts },
        configuration: { returnImmediately: true, historyLength: 1 },
      });
    return this.attempt(state, async (client) => {
      const data = { data: JSON.parse(json) as object, mediaType: "application/json" };
      const answer = await client.sendMessage(requestWith(text, data)).catch((error: unknown) => {
        if (this.last.status !== 413 && reasonOf(error) !== "CONTENT_TYPE_NOT_SUPPORTED") throw error;
        return client.sendMessage(requestWith(text));
      });
      return readReply(answer, task);
    });
  }

  check(state: RemoteState, id: string): Promise<Called> {
    return this.attempt(state, async (client) =>
      readReply(await client.getTask({ id, tenant: "", historyLength: 1 }), state.task),
    );
  }

  /** Asks the agent to stop working. Whether it does changes nothing here. */
  async cancel(state: RemoteState, id: string): Promise<void> {
    await this.attempt(state, async (client) =>
      readReply(await client.cancelTask({ id, tenant: "", metadata: undefined })),
    );
  }
}
