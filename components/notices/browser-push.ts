const WORKER = "/notices-worker.js";

/** What this browser can do, and its push endpoint if it has one. */
export interface Device {
  canPush: boolean;
  endpoint: string | null;
}

export async function readDevice(): Promise<Device> {
  if (!("serviceWorker" in navigator && "PushManager" in window)) return { canPush: false, endpoint: null };
  const registration = await navigator.serviceWorker.getRegistration();
  return { canPush: true, endpoint: (await registration?.pushManager.getSubscription())?.endpoint ?? null };
}

const bytesOf = (base64url: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (character) => character.charCodeAt(0));

interface Subscription {
  endpoint: string;
  keys: { p256dh: string; auth: string };
}

/** A browser has one subscription for all its seats, unless that was made for a server with other keys. */
export async function subscribe(publicKey: string): Promise<Subscription> {
  await navigator.serviceWorker.register(WORKER);
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = bytesOf(publicKey);
  const old = await pushManager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (oldKey.join() !== applicationServerKey.join()) await old?.unsubscribe();
  return (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON() as Subscription;
}
