// Replaces the browser's error page while the server is unreachable.
// Nothing is cached: there is no game without the server.

const OFFLINE_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hearts is away</title>
<link rel="icon" href="data:,">
<style>
  body { margin: 0; background: #17584a; color: #fbf6e9; font: 1.06rem/1.5 system-ui, sans-serif }
  main { max-width: 24rem; margin: 22vh auto 0; padding: 0 1.5rem; text-align: center }
  h1 { font-family: ui-serif, Georgia, serif; line-height: 1.15 }
</style>
<main>
  <h1>The table is away</h1>
  <p>Your games are saved. Check your connection, or start the server again with the
  <code>hearts</code> command. This page carries on by itself when it is back.</p>
</main>
<script>
  setInterval(() => fetch("/api/session").then((r) => r.ok && location.reload(), () => {}), 2000);
</script>`;

addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.mode !== "navigate") return;
  const createOfflineResponse = () =>
    new Response(OFFLINE_PAGE, { headers: { "Content-Type": "text/html" } });
  // A proxy responds with 502 if the server is not running.
  const replaceBadGateway = (/** @type {Response} */ response) =>
    response.status === 502 ? createOfflineResponse() : response;
  event.respondWith(fetch(event.request).then(replaceBadGateway, createOfflineResponse));
});
