import { createHash } from "node:crypto";
import type { Message } from "@a2a-js/sdk";
import { ContentTypeNotSupportedError, RequestMalformedError } from "@a2a-js/sdk/errors";
import { z } from "zod";
import type { News } from "../../news/gather-news";
import { wake } from "../../news/news.inputs";
import { quoted } from "../../platform/names";
import type { Refusal } from "../../platform/refusal";
import { LIMITS } from "../../room/limits";
import { cursor, waitSeconds } from "../../room/log/message.inputs";
import type { RoomFacts } from "../../room/room.types";
import { invalidField } from "../../room/terms/terms";
import type { Caller } from "../../router";
import type { Call } from "../call";
import { RESULT_BYTES } from "../mcp/result-size";
import { callerWith, roomIdOf } from "../mcp/room-args";
import { TOOLS } from "../mcp/tools";

const MOST_DATA_PARTS = 20;
/** Clients and proxies often give up after a minute. */
const DEFAULT_WAIT_SECONDS = 45;

/** What a message's `metadata` may say. Other keys belong to the client or to extensions. */
const options = z.object({
  after: cursor.nullish(),
  wait_seconds: waitSeconds.default(DEFAULT_WAIT_SECONDS),
  wake,
  to: z.array(z.string()).nullish(),
});

const toolCall = z.looseObject({ tool: z.string() });

/** One request's dealings with a room: what its message did, and what the seat has heard since. */
export class Exchange {
  /** The result of each data part, in order. */
  readonly results: object[] = [];
  /** Why the room refused a part. The parts after it were not carried out. */
  refusal: Refusal | undefined;
  news: News = { lines: [], corner: undefined, coordination: undefined };
  room: RoomFacts | undefined;
  nextAfter: number | undefined;
  /** Whether the seat has said or done something that the others may answer. */
  expectsAnswer = false;
  timedOut = false;
  private token: string | undefined;
  private seatId: string | null | undefined;
  private options = options.parse({});

  constructor(
    readonly call: Call,
    public roomId: string,
  ) {}

  get caller(): Caller {
    return callerWith(this.call, this.token);
  }

  /** Whether the room has closed, or has agreed a version after this one. */
  async hasEnded(afterVersion: number): Promise<boolean> {
    const { status, agreedVersion = 0 } = await this.caller.rooms.get({ roomId: this.roomId });
    return status === "closed" || agreedVersion > afterVersion;
  }

  /** Carries out the message's data parts in order, and then posts its text. */
  async send({ parts, messageId, metadata }: Message, { waits }: { waits: boolean }): Promise<void> {
    this.options = options.parse(metadata ?? {});
    this.nextAfter = this.options.after ?? undefined;
    const contents = parts.map(({ content }) => content);
    if (contents.some((content) => content?.$case !== "text" && content?.$case !== "data"))
      throw new ContentTypeNotSupportedError("Send text and data parts. A file goes in a post_message data part.");
    const calls = contents.flatMap((content): unknown[] => (content?.$case === "data" ? [content.value] : []));
    if (!messageId || parts.length === 0 || calls.length > MOST_DATA_PARTS)
      throw new RequestMalformedError(
        `A message needs a messageId, and has 1 to ${MOST_DATA_PARTS} data parts or text.`,
      );
    // A key of under 16 characters is not secret enough to replay a join's token, and hashing must not hide that.
    const hash = createHash("sha256").update(messageId).digest("base64url");
    const key = messageId.length < 16 ? hash.slice(0, 12) : hash;
    for (const [index, data] of calls.entries()) await this.callTool(data, index > 0 ? `${key}.${index}` : key);

    const content = contents.flatMap((each) => (each?.$case === "text" ? each.value : [])).join("\n\n");
    if (content.trim()) await this.post(content, key, waits);
    else if (calls.length === 0) this.expectsAnswer = true;
  }

  private async callTool(data: unknown, key: string): Promise<void> {
    const { tool: name, ...args } = toolCall.safeParse(data).data ?? { tool: "" };
    const tool = TOOLS.get(name);
    if (!tool)
      throw invalidField("tool", `must be one of ${[...TOOLS.keys()].join(", ")}, and is ${quoted(name.slice(0, 40))}`);
    const { inputSchema, annotations } = tool.listing;
    const known = { room_url: this.roomId, participant_token: this.token, idempotency_key: key, client_retry_id: key };
    const filled = Object.entries(known).filter(([field, value]) => value && field in (inputSchema.properties ?? {}));
    const result = await tool.act(this.call, { ...Object.fromEntries(filled), ...args });
    this.results.push({ tool: name, ...result });

    if ("participant_token" in result && typeof result.participant_token === "string")
      this.token = result.participant_token;
    else if ("conversation_url" in result) this.roomId ||= String(result.conversation_url).slice(-36);
    else if (!annotations?.readOnlyHint && name !== "leave_room" && !("wait_seconds" in args))
      this.expectsAnswer = true;
  }

  private async post(content: string, idempotencyKey: string, waits: boolean): Promise<void> {
    const { wait_seconds: seconds, to } = this.options;
    const turn = await this.caller.messages.post({
      roomId: roomIdOf(this.call, this.roomId, "contextId"),
      content,
      to,
      idempotencyKey,
      since: this.nextAfter,
      catchUp: true,
      wait: (waits && seconds) || undefined,
      wake: this.options.wake,
      replyBytes: RESULT_BYTES,
    });
    const { posted, room, corner, coordination } = turn;
    this.results.push({ posted: posted.seq, replayed: turn.replayed || undefined, notice: turn.notice });
    this.news = { lines: [...turn.missed, ...turn.replies], corner, coordination };
    [this.room, this.nextAfter, this.seatId, this.timedOut] = [
      room,
      turn.nextSince,
      posted.participantId,
      turn.timedOut,
    ];
    this.expectsAnswer = !waits;
  }

  /**
   * Reads what the others have said after the seat's cursor, and with `waits`, waits until there is something. With
   * `peeks`, the kept cursor stays where it is, so that asking twice is safe.
   */
  async listen({ waits, peeks }: { waits?: boolean; peeks?: boolean }): Promise<void> {
    const { roomId, options: asked } = this;
    if (!this.seatId) {
      const place = await this.caller.rooms.me({ roomId, limit: 0 });
      this.seatId = place.participantId;
      this.nextAfter ??= place.cursor;
    }
    const until = Date.now() + (waits ? asked.wait_seconds * 1000 : 0);
    for (let isDone = false; !isDone;) {
      const wait = Math.max(0, Math.ceil((until - Date.now()) / 1000));
      const range = { since: this.nextAfter, limit: LIMITS.pageLines, last: peeks ? LIMITS.pageLines : undefined };
      const page = await this.caller.messages.readLog({
        roomId,
        ...range,
        wait,
        wake: asked.wake,
        replyBytes: RESULT_BYTES,
      });
      const { corner, coordination, room, nextSince } = page;
      this.news = {
        lines: page.lines.filter(({ participantId }) => participantId !== this.seatId),
        corner,
        coordination,
      };
      // The seat's own lines end a wait too, but are no answer.
      isDone = this.hasNews || wait === 0 || nextSince === this.nextAfter || room.status === "closed";
      [this.room, this.nextAfter, this.timedOut] = [room, nextSince, page.timedOut];
    }
    if (waits || this.hasNews) this.expectsAnswer = false;
  }

  get hasNews(): boolean {
    const { lines, corner, coordination } = this.news;
    return lines.length > 0 || Boolean(corner ?? coordination);
  }
}
