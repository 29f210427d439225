import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { Lab } from "../browser/support/lab.ts";
import { project, SNIPPET, SNIPPET_FIT, whileServing } from "./support.ts";

const FIT = `import { load, readTable } from "downhill";
import "downhill/element";
const { columns } = await readTable("x,y\\n1,2\\n2,4\\n3,7");
const { theta } = (await load()).fit({ x: columns[0].values, y: columns[1].values });
`;

function packed() {
  const [{ filename }] = JSON.parse(
    execFileSync("npm", ["pack", "--json", "--ignore-scripts", "--silent", "--pack-destination", tmpdir()], {
      encoding: "utf8",
    }).replace(/^[^[]*/, ""),
  );
  return join(tmpdir(), filename);
}

const SOURCES = { "npm pack": packed, "a git URL": () => `git+file://${process.cwd()}` };

for (const [name, source] of Object.entries(SOURCES)) {
  test(`from ${name}, it fits in Node and in a Vite app, with types`, async ({ page }) => {
    const { folder, run } = project({
      "package.json": '{ "type": "module" }',
      "node.js": `${FIT}console.log(JSON.stringify(theta));`,
      "index.html": `${SNIPPET}<script type="module" src="main.ts"></script>`,
      "main.ts": `${FIT}document.title = theta.map((value: number) => value.toFixed(3)).join();
        document.querySelector("downhill-lab")?.addEventListener("finish", ({ detail }) => detail.theta.length);
        // @ts-expect-error: the types are real, not any.
        () => load().then((solver) => solver.fit({ x: [1], y: [1], loss: "cubic" }));`,
    });
    run("npm", "install", "--silent", source(), "vite@8", "typescript@5.9");
    expect(JSON.parse(run("node", "node.js"))).toEqual(SNIPPET_FIT.map((value) => expect.closeTo(value, 12)));
    for (const module of ["nodenext", "preserve"])
      run("npx", "tsc", "--noEmit", "--strict", "--target", "es2022", "--module", module, "main.ts");
    run("npx", "vite", "build");
    await whileServing(`${folder}/dist`, async (address) => {
      await page.goto(address);
      await expect(page).toHaveTitle("-0.667,2.500");
      await (await new Lab(page).ready()).expectEquation("best", SNIPPET_FIT);
    });
  });
}

test("React renders it on a server, and hydrates it", async ({ page }) => {
  const { folder, run } = project({
    "package.json": '{ "type": "module" }',
    "app.js": `import "downhill/element";
      import { createElement as h, useState } from "react";
      export function App() {
        const [rate, setRate] = useState("0.05");
        return h("main", null, h("button", { onClick: () => setRate("0.5") }, "Faster"), h("downhill-lab", { points: "1,2 2,4 3,7", rate }));
      }`,
    "server.js": `import { createElement as h } from "react"; import { renderToString } from "react-dom/server"; import { App } from "./app.js";
      console.log(\`<div id="root">\${renderToString(h(App))}</div><script type="module" src="client.js"></script>\`);`,
    "client.js": `import { createElement as h } from "react"; import { hydrateRoot } from "react-dom/client"; import { App } from "./app.js";
      hydrateRoot(document.getElementById("root"), h(App));`,
  });
  run("npm", "install", "--silent", packed(), "react@19", "react-dom@19", "vite@8");
  writeFileSync(`${folder}/index.html`, run("node", "server.js"));
  run("npx", "vite", "build");
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await whileServing(`${folder}/dist`, async (address) => {
    await page.goto(address);
    const lab = await new Lab(page).ready();
    await lab.button("Faster").click();
    await lab.button("Step forward").click();
    await lab.expectEquation(
      "now",
      SNIPPET_FIT.map((value) => value / 2),
    );
  });
  expect(errors).toEqual([]);
});
