import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { context } from "esbuild";

export const SNIPPET = '<downhill-lab points="1,2 2,4 3,7" rate="0.05" panels="fit cost"></downhill-lab>';
export const SNIPPET_FIT = [-2 / 3, 2.5];

/** A project outside the checkout. */
export function project(files) {
  const folder = mkdtempSync(join(tmpdir(), "downhill-host-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
  return { folder, run };
}

export async function whileServing(folder, use) {
  const server = await context({});
  const { port } = await server.serve({ servedir: folder, host: "127.0.0.1", port: 0 });
  try {
    await use(`http://127.0.0.1:${port}/`);
  } finally {
    await server.dispose();
  }
}

/** The little of WebDriver that these tests need, for WebKitGTK, which neither Playwright nor Puppeteer drives. */
export async function webKit() {
  const port = 4459;
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const call = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  };
  let session = null;
  for (let attempt = 0; !session; attempt++) {
    await new Promise((done) => setTimeout(done, 500));
    session = await call("POST", "", { capabilities: {} }).catch((error) =>
      attempt < 20 ? null : Promise.reject(error),
    );
  }
  const at = `/${session.sessionId}`;
  return {
    goto: (url) => call("POST", `${at}/url`, { url }),
    evaluate: (script) => call("POST", `${at}/execute/sync`, { script: `return (${script})()`, args: [] }),
    screenshot: async ({ path }) => writeFileSync(path, await call("GET", `${at}/screenshot`), "base64"),
    close: () => call("DELETE", at).finally(() => process.kill(-driver.pid)),
  };
}
