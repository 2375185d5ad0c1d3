import { Bell } from "../platform/hub";
import type { Services } from "../room/services";
import { TURNS_TOPIC } from "../apps/rooms/change-negotiation";
import { failTurn, takeTurn } from "./take-turn";
import { claimTurn, LEASE_MS, releaseClaims, renewClaim, type Claim } from "./turn-claims";

/** Calls in flight on one instance. One app's slow model cannot take them all. */
const CALLS = 64;
const CALLS_PER_APP = 16;
/** Whoever makes a turn due wakes its own instance. Polling only picks up what another one left behind. */
const POLL_MS = 5000;
const RENEW_MS = LEASE_MS / 3;

/** Renews a claim until `call` ends, and ends `call` once the claim is lost, as it is when the room closes. */
async function holdClaim({ db, hub, log }: Services, claim: Claim, call: AbortController): Promise<void> {
  const bell = new Bell();
  hub.subscribe(claim.roomId, bell);
  call.signal.addEventListener("abort", bell.ring);
  // Out of reach of the database, the call ends before another instance may take the turn.
  const lapse = setTimeout(() => call.abort(), LEASE_MS - 2000);
  const isOver = (): boolean => call.signal.aborted || hub.closed;
  while (!isOver()) {
    await bell.wait(Date.now() + RENEW_MS);
    if (isOver()) break;
    try {
      if (!(await renewClaim(db, claim))) break;
      lapse.refresh();
    } catch (err) {
      log.error({ err }, "A hosted turn could not be renewed");
    }
  }
  call.abort();
  clearTimeout(lapse);
  hub.unsubscribe(claim.roomId, bell);
}

async function runTurn(services: Services, claim: Claim): Promise<void> {
  const call = new AbortController();
  const holding = holdClaim(services, claim, call);
  try {
    await takeTurn(services, claim, call.signal);
    if (services.hub.closed) await releaseClaims(services.db, claim);
  } catch (err) {
    services.log.error({ err }, "A hosted turn failed");
    // If this fails too, the claim lapses and the turn is taken again.
    await failTurn(services, claim).catch(() => undefined);
  }
  call.abort();
  await holding;
}

function fullApps(claims: Claim[]): string[] {
  const appIds = claims.map(({ appId }) => appId);
  return [...new Set(appIds)].filter((appId) => appIds.filter((each) => each === appId).length >= CALLS_PER_APP);
}

/** Takes turns as they fall due. It resolves once the hub has closed and the turns in flight are handed back. */
export async function runTurns(services: Services): Promise<void> {
  const { db, hub, log } = services;
  const running = new Map<Claim, Promise<void>>();
  const bell = new Bell();
  hub.subscribe(TURNS_TOPIC, bell);
  // With the embedded database, any claim is that of a process that has died.
  if (!db.shared) await releaseClaims(db);
  while (!hub.closed) {
    const claims = [...running.keys()];
    const except = { roomIds: claims.map(({ roomId }) => roomId), appIds: fullApps(claims) };
    const next = await (claims.length < CALLS ? claimTurn(db, except) : Promise.resolve(Infinity)).catch(
      (err: unknown) => {
        log.error({ err }, "Hosted turns could not be looked up");
        return Infinity;
      },
    );
    if (typeof next === "number") {
      await bell.wait(Math.min(next, Date.now() + POLL_MS));
      continue;
    }
    const turn = runTurn(services, next).then(() => {
      running.delete(next);
      bell.ring();
    });
    running.set(next, turn);
  }
  await Promise.all(running.values());
}
