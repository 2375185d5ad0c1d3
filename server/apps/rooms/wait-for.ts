import { Bell } from "../../platform/hub";
import { accessAppAgain, type AsApp } from "../app-access";
import { findHostedRoom, type HostedRoom } from "./hosted-room";

interface Wait<Seen> {
  id: string;
  seconds: number;
  signal: AbortSignal | undefined;
  look: (room: HostedRoom) => Seen | Promise<Seen>;
  isEnough: (seen: Seen, room: HostedRoom) => boolean;
}

/** Looks at a room now, and at each change until it has seen enough or time is up. Access is decided at each look. */
export async function waitFor<Seen>(
  context: AsApp,
  { id, seconds, signal, look, isEnough }: Wait<Seen>,
): Promise<Seen> {
  const { hub, db } = context.services;
  const [bell, topic, until] = [new Bell(), id.toLowerCase(), Date.now() + seconds * 1000];
  hub.subscribe(topic, bell);
  signal?.addEventListener("abort", bell.ring);
  try {
    for (;;) {
      const room = await findHostedRoom(db.prisma, context.app, id);
      const seen = await look(room);
      if (isEnough(seen, room) || Date.now() >= until || hub.closed || signal?.aborted) return seen;
      await bell.wait(until);
      await accessAppAgain(context);
    }
  } finally {
    signal?.removeEventListener("abort", bell.ring);
    hub.unsubscribe(topic, bell);
  }
}
