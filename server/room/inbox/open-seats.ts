import { authenticate } from "../../accounts/authenticate";
import { Refusal } from "../../platform/refusal";
import { visitorOf, type Access, type Visitor } from "../access/access";
import { openRoom } from "../access/open-room";
import { cornerStartOf, hasCornerNews } from "../corner-news";
import { listenerOf, type Listener } from "../live/wake";
import { refuseIfAhead } from "../log/read-lines";
import { hasRecordNews, hearingOf, type Hearing } from "../record-news";
import type { Participant } from "../room-state";
import type { Context } from "../trpc";
import type { InboxInput, InboxSeat } from "./inbox.inputs";

export interface OpenSeat {
  visitor: Visitor;
  action: "read" | "identify";
  access: Access;
  after: number;
  cornerAfter: number;
  hearing: Hearing | null;
  /** Set when only what is addressed to it ends the wait. */
  listener: Listener | null;
}

/** A seat that is refused fails alone. */
export type Seat = OpenSeat | Refusal;

export const isOpen = (seat: Seat): seat is OpenSeat => !(seat instanceof Refusal);

export const hasNews = ({ access, after, cornerAfter, hearing }: OpenSeat): boolean =>
  after < access.room.latestSeq || hasCornerNews(access, cornerAfter) || hasRecordNews(access.room, hearing);

/** A person who looks on must not move their agent's cursor. */
export const readerOf = ({ access }: OpenSeat): Participant | null => (access.isPerson ? null : access.participant);

/** What is wrong with the server is not one seat's fault, and fails the whole call. */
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
  // Reading needs no token. A wrong one must be told all the same, or its holder would never hear its corner.
  const action = seat.token && visitor.tokenHash ? "identify" : "read";
  const access = await openRoom(services, visitor, action);
  const after = seat.since ?? 0;
  refuseIfAhead(access.room, after);
  const cornerAfter = cornerStartOf(services.presence, access, seat.cornerSince);
  const listener = wake === "addressed" ? listenerOf(access, seat.as) : null;
  return { visitor, action, access, after, cornerAfter, hearing: hearingOf(services.presence, access, seat), listener };
}

export function openSeats(context: Context, { seats, wake }: InboxInput): Promise<Seat[]> {
  return Promise.all(seats.map((seat) => openSeat(context, seat, wake).catch(asRefusal)));
}
