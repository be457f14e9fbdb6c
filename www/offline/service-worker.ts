// Keeps the site for use with the network off.
//
// The entry points come from the network whenever it answers, so the first visit after a release shows it.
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
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
// Caches belong to the origin, which may hold other sites, and other copies of this one.
const PREFIX = `pointgrade ${scope} `;
const CACHE = PREFIX + RELEASE;
const ENTRY_POINTS = ["index.html", "pointgrade.js"];
/** How long a server gets to answer before the cached copy is shown. */
const PATIENCE_MILLISECONDS = 3000;
const HASHED = /^[\w-]+-\w{8,}\.(js|wasm|css|svg)$/;

self.addEventListener("install", (event) => event.waitUntil(install()));

self.addEventListener("activate", (event) => event.waitUntil(dropUnusedReleases().then(() => self.clients.claim())));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (ENTRY_POINTS.includes(name)) event.respondWith(networkFirst(request, name));
  else if (HASHED.test(name)) event.respondWith(cacheFirst(request));
});

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((name) => new Request(name, { cache: HASHED.test(name) ? "default" : "no-cache" })));
  await self.skipWaiting();
}

async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

async function lookUp(url: string, cacheNames: string[]): Promise<Response | undefined> {
  const found = await Promise.all(cacheNames.map((cacheName) => caches.match(url, { cacheName, ignoreVary: true })));
  return found.find(Boolean);
}

/** An open tab holds a lock named for its script, and may yet start a worker that the server no longer has. */
async function dropUnusedReleases(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  const oldScripts = held.map(({ name = "" }) => name).filter((url) => !FILES.includes(url.slice(scope.length)));
  for (const cacheName of await ownCaches()) {
    const urls = (await (await caches.open(cacheName)).keys()).map(({ url }) => url);
    if (cacheName !== CACHE && !oldScripts.some((url) => urls.includes(url))) await caches.delete(cacheName);
  }
}

async function cacheFirst(request: Request): Promise<Response> {
  return (await lookUp(request.url, await ownCaches())) ?? fetch(request);
}

async function networkFirst(request: Request, name: string): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  const cached = await lookUp(name, [CACHE]);
  if (!cached) return fresh;
  const silence = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, Response.error()));
  const response = await Promise.race([fresh, silence]);
  if (response.type !== "error" && response.status < 500) return response;
  // A copy, because many hosts redirect index.html to its folder, and a browser refuses a redirected page.
  return new Response(cached.body, cached);
}

export {};
