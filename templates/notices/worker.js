{% load i18n static %}{% get_current_language as language %}// Shows alerts, and a friendly page when the site is out of reach. It keeps no other page, so it
// can never show an old board.

const OFFLINE = "{% url 'offline' %}";
const ICON = "{% static 'icon.svg' %}";
const STYLES = "{% static 'notices/offline.css' %}";
// A new language changes this file, and so the browser fetches the page again.
const CACHE = `offline {{ language }} ${ICON} ${STYLES}`;

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([OFFLINE, ICON, STYLES])));
});

async function dropOldCaches() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
}

addEventListener("activate", (event) => event.waitUntil(dropOldCaches().then(() => clients.claim())));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const isPage = request.mode === "navigate" && request.method === "GET";
  const kept = isPage ? OFFLINE : [ICON, STYLES].find((path) => path === pathname);
  if (kept) event.respondWith(fetch(request).catch(() => caches.match(kept, { ignoreVary: true })));
});

// A Web Push must show something, or Safari ends the subscription. So none can be sent to close an alert.
async function closeOutdated(butFor) {
  const shown = (await registration.getNotifications()).filter(({ tag }) => tag !== butFor);
  if (!shown.length) return;
  const { paths } = await (await fetch("{% url 'current_alerts' %}")).json();
  for (const alert of shown) if (!paths.includes(alert.data)) alert.close();
}

const tidy = (butFor) => closeOutdated(butFor).catch(() => {}); // with no connection, they stay

addEventListener("message", (event) => event.waitUntil(tidy()));

addEventListener("push", (event) => {
  const { title, body, tag, url, lang } = event.data.json();
  const options = { body, tag, lang, renotify: true, icon: "{% static 'icons/192.png' %}", data: url };
  event.waitUntil(registration.showNotification(title, options).then(() => tidy(tag)));
});

async function open(path) {
  const pages = await clients.matchAll({ type: "window" });
  const page = pages.find(({ url }) => new URL(url).pathname === path);
  await (page ? page.focus() : clients.openWindow(path));
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
