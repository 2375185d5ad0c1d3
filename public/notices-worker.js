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
