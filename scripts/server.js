// A static file server for `npm start` and the tests. It is no library's, so that `npm start` needs no install.
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { pipeline } from "node:stream/promises";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves folders, given by URL path ({ "/site/": "pkg" }), to this machine only.
 * `headers` returns further response headers for a path. Port 0 is any free port.
 */
export async function serve(folders, { port = 0, headers = (_path) => ({}) } = {}) {
  async function answer(request, response) {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
    const prefix = Object.keys(folders).find((prefix) => path.startsWith(prefix));
    // An absolute path cannot climb above its root.
    const file = join(folders[prefix], normalize(`/${path.slice(prefix.length)}`));
    const status = await stat(file);
    if (!status.isFile()) throw new Error("not a file");
    response.writeHead(200, {
      "content-type": TYPES[extname(file)] ?? "application/octet-stream",
      "content-length": status.size,
      ...headers(path),
    });
    await pipeline(createReadStream(file), response);
  }

  const server = createServer((request, response) =>
    answer(request, response).catch(() => response.headersSent || response.writeHead(404).end("Not found")),
  );
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    origin: `http://localhost:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
