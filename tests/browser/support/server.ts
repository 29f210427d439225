import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const STRICT_CSP = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** Serves dist/ under a sub-path and the strict CSP, and beside it whatever pages a test adds. */
export async function serve() {
  const pages = new Map();
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const file = path.replace(/^\/some\/folder\//, "dist/").replace(/\/$/, "/index.html");
    if (pages.has(path)) response.writeHead(200, pages.get(path).headers).end(pages.get(path).body);
    else if (file.startsWith("dist/") && existsSync(file)) {
      response.writeHead(200, {
        "content-type": TYPES[extname(file)] ?? "text/plain",
        "content-security-policy": STRICT_CSP,
      });
      response.end(readFileSync(file));
    } else response.writeHead(path === "/favicon.ico" ? 204 : 404).end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    site: `${origin}/some/folder/`,
    add(path, body, headers = {}) {
      pages.set(path, {
        body,
        headers: { "content-type": TYPES[extname(path)] ?? "text/plain", ...headers },
      });
      return origin + path;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
