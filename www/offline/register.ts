// Only the page imports this: an embedded element has no business with its host's service workers.
declare const STANDALONE: boolean;

export function keepOffline(): void {
  if (STANDALONE) return;
  addEventListener("load", async () => {
    try {
      await navigator.serviceWorker.register("service-worker.js");
      // Held until the tab closes, this lock tells a later service worker that our release is still in use.
      await navigator.locks.request(import.meta.url, { mode: "shared" }, () => new Promise(() => {}));
    } catch {
      // Plain HTTP, a sandbox or a private window: the page works all the same, though only online.
    }
  });
}
