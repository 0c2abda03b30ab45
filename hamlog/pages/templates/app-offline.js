// The service worker. Each version gets a cache, and the oldest one answers, until the page drops it between games.
async function keepAll() {
  const name = `hamlog ${registration.scope} ${Date.now()}`;
  // The pages keep their names from one version to the next, so no cache on the way may answer for them.
  const requests = FILES.map((file) => (file.indexOf("/") > 1 ? file : `${file}?${Date.now()}`));
  await (await caches.open(name)).addAll(requests).catch(async (error) => {
    await caches.delete(name);
    throw error;
  });
  await skipWaiting();
}

async function answer(request) {
  const kept = await caches.match(request, { ignoreSearch: true, ignoreVary: true });
  // Some hosts redirect "de.html" to "de", and a browser takes no such answer from here.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
