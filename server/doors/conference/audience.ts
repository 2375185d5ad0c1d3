import type { Writable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import type { WatchInput } from "../../news/news.inputs";
import type { RoomUpdate } from "../../news/watch-room";
import { toRefusal } from "../../platform/to-refusal";
import type { RoomView } from "../../room/room.types";
import type { CallContext } from "../../room/trpc";
import { createCaller } from "../../router";
import { endReply, type Outgoing } from "../call";
import { drained, PING_FRAME, PING_MS } from "../write-stream";
import { framesOf, hasEnded, lastFrameOf, type Frame } from "./event-frames";

/** Viewers are written to in batches, so that other rooms are served in between. */
const WRITES_PER_TURN = 128;

type Position = Pick<WatchInput, "since" | "coordinationAfter">;

interface Viewer {
  response: Outgoing;
  /** The viewer's socket, if it has one yet. Events mark their own ends, so they need no HTTP chunking. */
  wire: Writable;
  context: CallContext;
  audience: Audience;
}

const isBehind = ({ wire }: Viewer): boolean => wire.writableLength >= wire.writableHighWaterMark;

/** A viewer counts as a reader, and against its client's limit, until its connection closes. */
function keep(viewer: Viewer): void {
  const { client, services } = viewer.context;
  const { socket } = viewer.response.req;
  const release = services.limits.holdRequest(client);
  const leave = (): void => {
    release();
    services.hub.readerCount--;
    viewer.audience.remove(viewer);
  };
  services.hub.readerCount++;
  viewer.audience.add(viewer);
  if (socket.destroyed) leave();
  else socket.on("close", leave);
}

/** The audiences that have caught up, by their `key`. */
const caughtUpAudiences = new Map<string, Audience>();

/**
 * Viewers who share one feed, so that a post is checked and encoded once and costs each of them one write. Each viewer
 * starts alone. Audiences with the same link and credentials merge when both have caught up, and a viewer who falls
 * behind is split off again.
 */
export class Audience {
  private readonly viewers = new Set<Viewer>();
  private readonly emptied = new AbortController();
  private readonly key: string;
  /** The room's state when this audience last caught up. */
  // oxlint-disable-next-line no-unused-private-class-members -- Other audiences read it.
  private view: RoomView | undefined;

  constructor(
    private readonly context: CallContext,
    private readonly roomId: string,
  ) {
    const { origin, token, cookieHeader, isForeign } = context;
    this.key = JSON.stringify([roomId, origin, token, cookieHeader, isForeign]);
  }

  async openFeed(position: Position): Promise<AsyncIterator<RoomUpdate>> {
    const caller = createCaller({ ...this.context, isCounted: true }, this.emptied.signal);
    return (await caller.messages.watch({ roomId: this.roomId, ...position }))[Symbol.asyncIterator]();
  }

  /** Throws if the client holds too many requests open. */
  admit(response: Outgoing): void {
    keep({ response, wire: response.socket ?? response, context: this.context, audience: this });
  }

  /** Sends until the feed ends, everyone has left, or another audience has taken the viewers. */
  async relay(feed: AsyncIterator<RoomUpdate>, first?: IteratorResult<RoomUpdate>): Promise<void> {
    const ping = setInterval(() => void this.write(PING_FRAME), PING_MS);
    // The viewers are counted in place of their feed.
    this.context.services.hub.readerCount--;
    try {
      for (let step = first ?? (await feed.next()); !step.done; step = await feed.next()) {
        this.wake();
        await this.send(step.value);
        if (hasEnded(step.value) || this.viewers.size === 0) break;
        if (step.value.caughtUp && !this.rest(step.value)) break;
      }
      this.end();
    } catch (error) {
      this.end(error);
    } finally {
      clearInterval(ping);
      await feed.return?.();
      this.context.services.hub.readerCount++;
    }
  }

  private async send(update: RoomUpdate): Promise<void> {
    const [alone] = this.viewers.size === 1 ? this.viewers : [];
    for (const frame of framesOf(update)) {
      await this.write(frame);
      if (alone && isBehind(alone)) await drained(alone.wire);
    }
    if (alone || hasEnded(update)) return;
    for (const viewer of this.viewers) if (isBehind(viewer)) void this.leaveBehind(viewer, update.position);
  }

  private async write(frame: Frame): Promise<void> {
    let count = 0;
    for (const { wire } of this.viewers) {
      if (wire.writable) wire.write(frame);
      if (++count % WRITES_PER_TURN === 0) await setImmediate();
    }
  }

  private async leaveBehind(viewer: Viewer, position: Position): Promise<void> {
    const own = new Audience(viewer.context, this.roomId);
    this.handOver(viewer, own);
    await drained(viewer.wire);
    if (own.viewers.size === 0) return;
    await own.openFeed(position).then(
      (feed) => own.relay(feed),
      (error: unknown) => own.end(error),
    );
  }

  /** Merges into another audience that has caught up to the same state and returns false, or else waits for joiners. */
  private rest({ view }: RoomUpdate): boolean {
    const other = caughtUpAudiences.get(this.key);
    if (other?.view === view) {
      for (const viewer of this.viewers) this.handOver(viewer, other);
      return false;
    }
    this.view = view;
    caughtUpAudiences.set(this.key, this);
    return true;
  }

  private wake(): void {
    if (caughtUpAudiences.get(this.key) === this) caughtUpAudiences.delete(this.key);
  }

  private handOver(viewer: Viewer, to: Audience): void {
    this.remove(viewer);
    to.add(viewer);
  }

  add(viewer: Viewer): void {
    this.viewers.add(viewer);
    viewer.audience = this;
  }

  remove(viewer: Viewer): void {
    this.viewers.delete(viewer);
    if (this.viewers.size > 0) return;
    this.wake();
    this.emptied.abort();
  }

  private end(error?: unknown): void {
    this.wake();
    const lastFrame = error ? lastFrameOf(toRefusal(error, this.context.services.log)) : undefined;
    for (const { response } of this.viewers) endReply(response, lastFrame);
  }
}
