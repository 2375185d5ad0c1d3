import { authenticate } from "../../accounts/authenticate";
import { Refusal } from "../../platform/refusal";
import { visitorOf } from "../../room/access/access";
import { openRoom } from "../../room/access/open-room";
import { listenerOf, type Listener } from "../../room/live/wake";
import { refuseIfAhead } from "../../room/log/read-lines";
import type { Context } from "../../room/trpc";
import { hasNewsBesideLog, readerOf, type Reader } from "../reader";
import type { InboxInput, InboxSeat } from "./inbox.inputs";

export interface OpenSeat extends Reader {
  action: "read" | "identify";
  /** Set with `wake=addressed`, when only lines that need this listener end the wait. */
  listener: Listener | null;
}

/** A refusal of one seat does not fail the call for the others. */
export type Seat = OpenSeat | Refusal;

export const isOpen = (seat: Seat): seat is OpenSeat => !(seat instanceof Refusal);

export const hasNews = (seat: OpenSeat): boolean => seat.after < seat.access.room.latestSeq || hasNewsBesideLog(seat);

/** A fault of the server is not one seat's refusal, so it fails the whole call. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal && error.status < 500) return error;
  throw error;
}

async function callerAt(context: Context, given: string | null | undefined): Promise<Context> {
  const token = given?.trim();
  if (!token) return context;
  const call = { ...context, token, cookieHeader: undefined };
  return { ...call, account: await authenticate(call) };
}

async function openSeat(context: Context, seat: InboxSeat, wake: InboxInput["wake"]): Promise<OpenSeat> {
  const { services } = context;
  const visitor = visitorOf(await callerAt(context, seat.token), seat);
  // Reading needs no token, but a wrong one is refused. Otherwise its holder would silently miss its corner.
  const action = seat.token && visitor.tokenHash ? "identify" : "read";
  const access = await openRoom(services, visitor, action);
  const after = seat.since ?? 0;
  refuseIfAhead(access.room, after);
  const listener = wake === "addressed" ? listenerOf(access, seat.as) : null;
  return { ...readerOf(services.presence, visitor, access, after, seat), action, listener };
}

export function openSeats(context: Context, { seats, wake }: InboxInput): Promise<Seat[]> {
  return Promise.all(seats.map((seat) => openSeat(context, seat, wake).catch(asRefusal)));
}
