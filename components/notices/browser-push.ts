import type { Api } from "@/components/api/trpc";
import type { Subscription } from "@/server/notices/notice.inputs";

const WORKER = "/notices-worker.js";
/** Names the cache entry with the subscription that the server knows, and the lock on it. The worker uses both too. */
const KNOWN = "/push-subscription";

/** What this browser can do, and its push endpoint if it has one. */
export interface Device {
  canPush: boolean;
  endpoint: string | null;
}

const canPush = (): boolean => "serviceWorker" in navigator && "PushManager" in window;

export async function readDevice(): Promise<Device> {
  if (!canPush()) return { canPush: false, endpoint: null };
  const registration = await navigator.serviceWorker.getRegistration();
  return { canPush: true, endpoint: (await registration?.pushManager.getSubscription())?.endpoint ?? null };
}

const bytesOf = (base64url: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (character) => character.charCodeAt(0));

const jsonOf = (subscription: PushSubscription): Subscription => subscription.toJSON() as Subscription;

async function subscribeInTurn(notices: Api["notices"], publicKey: string): Promise<Subscription> {
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = bytesOf(publicKey);
  const cache = await caches.open(KNOWN);
  const held = await pushManager.getSubscription();
  if (held) {
    if (!(await cache.match(KNOWN))) await cache.put(KNOWN, Response.json(jsonOf(held)));
    const hasOtherKey = new Uint8Array(held.options.applicationServerKey ?? []).join() !== applicationServerKey.join();
    // A browser goes on handing out a subscription that its push service has dropped.
    if (hasOtherKey || (await notices.hasPushLapsed.mutate(jsonOf(held)))) await held.unsubscribe();
  }
  const current = jsonOf(await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  const old = (await (await cache.match(KNOWN))?.json()) as Subscription | undefined;
  if (old && old.endpoint !== current.endpoint) await notices.renewPush.mutate({ old, current });
  await cache.put(KNOWN, Response.json(current));
  return current;
}

/** Returns the browser's working subscription. If it is a new one, every seat's channel is moved to it. */
export async function subscribe(notices: Api["notices"], publicKey: string): Promise<Subscription> {
  await navigator.serviceWorker.register(WORKER);
  return navigator.locks.request(KNOWN, () => subscribeInTurn(notices, publicKey));
}

/** Renews a subscription that has lapsed. It does nothing in a browser that has never asked for push. */
export async function keepSubscribed(notices: Api["notices"]): Promise<void> {
  if (!canPush() || Notification.permission !== "granted" || !(await navigator.serviceWorker.getRegistration())) return;
  await subscribe(notices, await notices.pushKey.mutate());
}
