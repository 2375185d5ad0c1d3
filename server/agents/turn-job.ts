import type { Prisma } from "../platform/database/generated/client";
import { Bell } from "../platform/hub";
import { BackgroundTasks, type Job } from "../platform/jobs";
import type { Uses } from "../room/services";
import { LEASE_MS, leaseTurn, releaseLeases, renewLease, type Lease } from "./leases";
import type { FindSponsor } from "./sponsor";
import { failTurn, takeTurn, type TurnTaking } from "./take-turn";
import { TURN_JOB } from "./voices";

/** Limits on one instance's concurrent calls. The second keeps one app, or all guests, from taking every slot. */
const CALLS = 64;
const CALLS_PER_APP = 16;
/** Guests' remote agents are counted apart from their hosted ones, since a guest can make such a call hang at will. */
const REMOTE_CALLS_PER_GUEST = 4;
/** A commit that makes a turn due wakes its own instance. Polling only finds turns that another instance left. */
const POLL_MS = 5000;
const RENEW_MS = LEASE_MS / 3;

/** Renews a lease until `call` ends. Aborts `call` if the lease is lost, for example because the room closed. */
async function holdLease(
  { db, hub, log }: Uses<"db" | "hub" | "log">,
  lease: Lease,
  call: AbortController,
): Promise<void> {
  const bell = new Bell();
  hub.subscribe(lease.roomId, bell);
  call.signal.addEventListener("abort", bell.ring);
  // If the database is unreachable, this aborts the call before the lease expires and another instance takes the turn.
  const lapse = setTimeout(() => call.abort(), LEASE_MS - 2000);
  const isOver = (): boolean => call.signal.aborted || hub.closed;
  while (!isOver()) {
    await bell.wait(Date.now() + RENEW_MS);
    if (isOver()) break;
    try {
      if (!(await renewLease(db, lease))) break;
      lapse.refresh();
    } catch (err) {
      log.error({ err }, "A hosted turn could not be renewed");
    }
  }
  call.abort();
  clearTimeout(lapse);
  hub.unsubscribe(lease.roomId, bell);
}

async function runTurn(services: TurnTaking, findSponsor: FindSponsor, lease: Lease): Promise<void> {
  const call = new AbortController();
  const holding = holdLease(services, lease, call);
  try {
    await takeTurn(services, findSponsor, lease, call.signal);
    if (services.hub.closed) await releaseLeases(services.db, lease);
  } catch (err) {
    services.log.error({ err }, "A hosted turn failed");
    // If this fails too, the lease lapses and the turn is taken again.
    await failTurn(services, lease).catch(() => undefined);
  }
  call.abort();
  await holding;
}

/** The voices whose app or guest has not used up its share of the calls. */
function withCallsLeft(running: Lease[]): Prisma.HostedVoiceWhereInput[] {
  const reaching = (most: number, keys: (string | null)[]): string[] =>
    keys.flatMap((key) => (key !== null && keys.filter((each) => each === key).length >= most ? key : []));
  const guests = running.filter(({ appId }) => appId === null);
  const remoteClients = guests.filter(({ remoteState }) => remoteState).map(({ clientHash }) => clientHash);
  const ofApps = {
    appId: {
      not: null,
      notIn: reaching(
        CALLS_PER_APP,
        running.map(({ appId }) => appId),
      ),
    },
  };
  const remote = {
    appId: null,
    remoteState: { not: null },
    clientHash: { notIn: reaching(REMOTE_CALLS_PER_GUEST, remoteClients) },
  };
  return [
    ofApps,
    ...(guests.length - remoteClients.length < CALLS_PER_APP ? [{ appId: null, remoteState: null }] : []),
    ...(remoteClients.length < CALLS_PER_APP ? [remote] : []),
  ];
}

/** Takes turns as they fall due, one at a time in a room, so that each voice hears the one before. */
export function turnJob(services: TurnTaking, findSponsor: FindSponsor): Job {
  const { db, hub } = services;
  const running = new Set<Lease>();
  // With the embedded database, any lease at the start is that of a process that has died.
  let hasDeadLeases = !db.shared;
  async function run(tasks: BackgroundTasks): Promise<number> {
    if (hasDeadLeases) await releaseLeases(db);
    hasDeadLeases = false;
    while (running.size < CALLS && !hub.closed) {
      const next = await leaseTurn(db, { roomId: { notIn: tasks.keys }, OR: withCallsLeft([...running]) });
      if (typeof next === "number") return next;
      running.add(next);
      tasks.open(next.roomId, () => runTurn(services, findSponsor, next).finally(() => running.delete(next)));
    }
    return Infinity;
  }
  const bringForward = (ms: number): Promise<unknown> => db.prisma.$executeRaw`
    UPDATE "HostedVoice" SET "dueAt" = "dueAt" - ${ms} * interval '1 ms' WHERE "dueAt" > ${new Date()}`;
  return { name: TURN_JOB, everyMs: POLL_MS, run, bringForward };
}
