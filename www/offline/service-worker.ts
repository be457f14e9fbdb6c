// Keeps one release of the site for use with the network off.
//
// The page and pointgrade.js come from the network whenever it answers, so the first visit after a release shows it.
// Every other file has its content's hash in its name, so a cached copy is never stale and releases cannot mix.
declare const FILES: string[];
declare const RELEASE: string;

// The types of service workers cannot be loaded beside those of the DOM.
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
// Caches belong to the origin, which may hold other sites, and other copies of this one.
const PREFIX = `pointgrade ${scope} `;
const CACHE = PREFIX + RELEASE;
const ENTRY_POINTS = ["index.html", "pointgrade.js"];

self.addEventListener("install", (event) => {
  const requests = FILES.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = FILES.find((name) => scope + name === origin + pathname.replace(/\/$/, "/index.html"));
  if (name && event.request.method === "GET") event.respondWith(answer(event.request, name));
});

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request, name: string): Promise<Response> {
  const cached = await caches.match(name, { cacheName: CACHE, ignoreVary: true });
  if (!cached) return fetch(request);
  if (!ENTRY_POINTS.includes(name)) return cached;
  // Many hosts redirect index.html to its folder, and a browser refuses a redirected response for a page.
  return fetch(request, { cache: "no-cache" }).catch(() => new Response(cached.body, cached));
}

export {};
