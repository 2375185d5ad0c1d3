// Shows what the server pushes. It handles no request, so pages load as they would without it.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, text, link } = event.data.json();
  // A seat's newer notice takes the place of its older one.
  const options = { body: text, tag: link, renotify: true, icon: "/icon.svg", data: link };
  event.waitUntil(self.registration.showNotification(title, options));
});

async function show(link) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => url.split(/[?#]/)[0] === link);
  return open ? open.focus() : self.clients.openWindow(link);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

// The pages keep the subscription that the server knows under this name, because the event may not bring it.
const KNOWN = "/push-subscription";

async function call(procedure, input = {}) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(input) };
  const reply = await fetch(`/api/trpc/notices.${procedure}`, request);
  if (!reply.ok) throw new Error(`${procedure} got ${reply.status}.`);
  return (await reply.json()).result.data;
}

async function renew({ oldSubscription }) {
  const cache = await caches.open(KNOWN);
  const old = (await (await cache.match(KNOWN))?.json()) ?? oldSubscription;
  if (!old) return;
  const applicationServerKey = await call("pushKey");
  const current = await self.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  await call("renewPush", { old, current });
  await cache.put(KNOWN, Response.json(current));
}

self.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(navigator.locks.request(KNOWN, () => renew(event)));
});
