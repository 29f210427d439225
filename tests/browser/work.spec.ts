/** Whatever a person has made can be got back. */
import { readFileSync } from "node:fs";
import { expect, Lab, test } from "./support/lab.ts";

const ys = async (lab) => (await lab.scene()).data.y;

async function paste(lab, y, name = "score") {
  await lab.element.evaluate(
    (element, text) => element.open(text),
    `hours,${name}\n${y.map((value, row) => `${row + 1},${value}`).join("\n")}`,
  );
  await expect(lab.page.locator("dialog table")).toBeVisible();
  await lab.button("Fit this data").click();
  await expect.poll(() => ys(lab)).toEqual(y);
}

async function reload(lab) {
  await lab.page.reload();
  return lab.ready();
}

async function newTab(context, address) {
  const page = await context.newPage();
  await page.goto(address);
  return new Lab(page).ready();
}

/** As the browser's own Duplicate, this copies the tab's session storage. */
async function duplicate({ page }) {
  const opening = page.waitForEvent("popup");
  await page.evaluate(() => void open(location.href));
  const twin = await opening;
  await twin.waitForLoadState();
  return new Lab(twin).ready();
}

async function editFirstY(lab, value) {
  if (!(await lab.scene()).view.panels.includes("table")) await lab.togglePanels("table");
  await lab.type("score, Point 1", String(value));
}

async function linkOf(lab) {
  await lab.share("link");
  const link = await lab.page.getByRole("textbox", { name: "Link" }).inputValue();
  await lab.page.keyboard.press("Escape");
  return link;
}

async function recent(lab) {
  await lab.openRecent();
  return lab.page.locator(".recent li");
}

test("after lessons, a link, Clear and a reload, undo leads back to pasted data", async ({ page, lab }) => {
  const link = await linkOf(lab);
  await paste(lab, [3, 5, 8]);
  for (let visit = 0; visit < 25; visit++) await lab.chooseLesson(visit % 2 ? "outlier" : "momentum");
  await paste(lab, [1, 4, 9]);
  await lab.pick("data", "Clear");
  await page.goto(link);
  await expect.poll(() => ys(lab)).toHaveLength(10);
  await reload(lab);
  const seen = [];
  for (let step = 0; step < 4; step++) {
    await lab.button("Undo").click();
    seen.push((await lab.scene()).lesson ?? (await ys(lab)));
  }
  expect(seen).toEqual([[], [1, 4, 9], "momentum", [3, 5, 8]]);
});

test("recent work is listed with its name, size and time, to reopen, delete or restore", async ({ lab }) => {
  await paste(lab, [3, 5, 8], "<b>mine</b>");
  await lab.chooseLesson("outlier");
  await paste(lab, [1, 4, 9, 16]);
  await editFirstY(await reload(lab), 2);
  let lines = await recent(lab);
  const year = new Date().getFullYear();
  await expect(lines).toHaveText([
    new RegExp(`score against hours \\(open now\\)\\s+4 points, .*${year}`),
    new RegExp(`<b>mine</b> against hours\\s+3 points, .*${year}`),
  ]);
  await lines.nth(1).getByRole("button", { name: "Delete" }).dblclick();
  await lines.nth(1).getByRole("button", { name: "Restore" }).click();
  await lines.nth(0).getByRole("button", { name: "Delete" }).click();
  await lines.nth(1).getByRole("button", { name: "Open" }).click();
  await expect.poll(() => ys(lab)).toEqual([3, 5, 8]);
  lines = await recent(await reload(lab));
  await expect(lines).toHaveText([/mine/]);
});

test("playing in one tab does not bury the work of another", async ({ lab, context, server }) => {
  await paste(lab, [3, 5, 8]);
  const other = await newTab(context, server.site);
  await paste(other, [1, 4, 9]);
  await other.page.close();
  await lab.skipToEnd();
  const { step } = (await lab.scene()).view;
  expect(await ys(await newTab(context, server.site))).toEqual([1, 4, 9]);
  expect(await (await reload(lab)).scene()).toMatchObject({ data: { y: [3, 5, 8] }, view: { step } });
});

for (const editor of [0, 1]) {
  test(`a duplicated tab and its twin keep their own work, when tab ${editor + 1} edits`, async ({ lab }) => {
    await paste(lab, [3, 5, 8]);
    const tabs = [lab, await duplicate(lab)];
    await editFirstY(tabs[editor], 4);
    expect(await ys(await reload(tabs[1 - editor]))).toEqual([3, 5, 8]);
    await editFirstY(tabs[1 - editor], 6);
    expect(await ys(await reload(tabs[editor]))).toEqual([4, 5, 8]);
    expect(await ys(await reload(tabs[1 - editor]))).toEqual([6, 5, 8]);
  });
}

test("a damaged link and a reload leave this tab's work, and a good link takes the message away", async ({
  page,
  lab,
  context,
  server,
}) => {
  await paste(lab, [3, 5, 8]);
  const link = await linkOf(lab);
  await paste(await newTab(context, server.site), [1, 4, 9]);
  await page.goto(link.slice(0, -9));
  expect(await ys(await reload(lab))).toEqual([3, 5, 8]);
  await expect(page.getByRole("alert")).toContainText("damaged");
  await page.goto(link);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("stored work with an unknown field is refused by name, and stays stored", async ({ page, lab }) => {
  await paste(lab, [3, 5, 8]);
  /** The files of the stored pieces, as text, after a field has been renamed in them. */
  const storedFiles = (from = "", to = "") =>
    page.evaluate(
      async ([from, to]) => {
        const done = (request) =>
          new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
        const database = await done(indexedDB.open(`downhill ${location.pathname}`));
        const table = database.transaction("work", "readwrite").objectStore("work");
        const files = [];
        for (const key of (await done(table.getAllKeys())).filter(Number.isFinite)) {
          const work = await done(table.get(key));
          const text = String.fromCharCode(...new Uint8Array(work.file)).replace(from, to);
          await done(
            table.put({ ...work, file: Uint8Array.from(text, (letter) => letter.charCodeAt(0)).buffer }, key),
          );
          files.push(text);
        }
        return files;
      },
      [from, to],
    );
  await expect.poll(storedFiles).toHaveLength(1);
  const [newer] = await storedFiles('"ridge"', '"family"');
  await reload(lab);
  await expect(page.getByRole("alert")).toContainText('no field named "model.family"');
  await paste(lab, [1, 4, 9]);
  await expect.poll(storedFiles).toEqual([newer, expect.any(String)]);
});

test("a tab keeps saving while 21 others come and go", async ({ lab, context, server }) => {
  await paste(lab, [3, 5, 8]);
  for (let visit = 0; visit < 21; visit++) {
    const other = await newTab(context, server.site);
    await other.element.evaluate((element, y) => element.setData({ x: [1, 2], y: [0, y] }), visit);
    await other.page.close();
  }
  await editFirstY(lab, 4);
  expect(await ys(await reload(lab))).toEqual([4, 5, 8]);
});

test("a save that fails is said to, until one works", async ({ page, lab }) => {
  const wouldAsk = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.full = true;
    IDBObjectStore.prototype.put = function (...args) {
      if (window.full) throw new DOMException("", "QuotaExceededError");
      return put.apply(this, args);
    };
  });
  await paste(lab, [3, 5, 8]);
  await expect(page.getByRole("alert")).toContainText("could not be saved");
  expect(await wouldAsk()).toBe(true);
  await page.evaluate(() => (window.full = false));
  await lab.chooseLesson("outlier");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await (await reload(lab)).button("Undo").click();
  expect(await ys(lab)).toEqual([3, 5, 8]);
});

test("a locked scene file does not lock the site", async ({ page, lab }) => {
  const view = { locked: true, controls: [] };
  const head = JSON.stringify({ rows: 2, labels: [{}, {}], heldOut: [], view });
  const buffer = Buffer.concat([
    Buffer.from(`downhill-scene 1\n${head}\n`),
    Buffer.from(Float64Array.of(1, 2, 3, 5).buffer),
  ]);
  await lab.openFile({ name: "locked.downhill", mimeType: "", buffer });
  await expect(page.getByText("has locked its points")).toBeVisible();
  await paste(await reload(lab), [3, 5, 8]);
  await lab.button("Unlock").click();
  await editFirstY(lab, 4);
  expect(await ys(lab)).toEqual([4, 5, 8]);
  await expect(page.locator(".banner")).toHaveCount(0);
});

test("a cell that is typed without Enter survives a reload", async ({ page, lab }) => {
  await paste(lab, [3, 5, 8]);
  await lab.togglePanels("table");
  await page.getByRole("textbox", { name: "score, Point 2" }).fill("6");
  expect(await ys(await reload(lab))).toEqual([3, 6, 8]);
});

test("what version 0.2 stored opens whole, and its untouched settings are presets", async ({
  page,
  server,
}) => {
  const [{ payload, scene }] = JSON.parse(readFileSync("tests/web/scene/version-1.json", "utf8"));
  await page.goto(server.add("/away.html", "away"));
  await page.evaluate(
    async (bytes) => {
      const file = await new Response(
        new Blob([Uint8Array.from(bytes)]).stream().pipeThrough(new DecompressionStream("gzip")),
      ).blob();
      const values = [
        [1.7e12, file],
        [1.8e12, await file.arrayBuffer()],
        ["latest", 1.8e12],
      ];
      const opening = indexedDB.open("downhill /some/folder/");
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("work");
        for (const [key, value] of values) store.put(value, key);
      };
      await new Promise((done) => (opening.onsuccess = done));
    },
    [...Buffer.from(payload, "base64url")],
  );
  await page.goto(server.site);
  const lab = await new Lab(page).ready();
  expect(await lab.scene()).toMatchObject(scene);
  await lab.chooseDegree(2);
  expect((await lab.scene()).runs[0]).toMatchObject({ rate: "auto", scaling: "standardize" });
  await expect(await recent(lab)).toHaveText([/House prices/, /House prices/]);
});

test("an edit is kept even if the page is left in the same instant", async ({ page, lab }) => {
  for (let rows = 2; rows < 10; rows++) {
    const x = Array.from({ length: rows }, (_, row) => row);
    const reloaded = page.waitForEvent("load");
    await lab.element.evaluate((element, x) => {
      element.addEventListener("change", () => location.reload());
      element.setData({ x, y: x });
    }, x);
    await reloaded;
    expect((await (await lab.ready()).scene()).data.y).toEqual(x);
  }
});

test("leaving while a large scene is being saved asks first", async ({ lab }) => {
  const wouldAsk = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  await lab.page.evaluate(`window.wouldAsk = ${wouldAsk}`);
  const asked = await lab.element.evaluate(async (element) => {
    const x = Float64Array.from({ length: 300_000 }, (_, row) => row);
    element.setData({ x, y: x });
    await null;
    return window.wouldAsk();
  });
  expect(asked).toBe(true);
  await expect.poll(() => lab.page.evaluate(wouldAsk)).toBe(false);
  await lab.page.reload();
  expect(await (await lab.ready()).element.evaluate(({ scene }) => scene.data.y.length)).toBe(300_000);
});

test("two tabs each keep their own work", async ({ lab, context, server }) => {
  await lab.chooseLesson("outlier");
  const second = await newTab(context, server.site);
  await second.expectLesson("outlier");
  await second.chooseLesson("momentum");
  for (const [tab, lesson] of [
    [lab, "outlier"],
    [second, "momentum"],
  ]) {
    await tab.page.bringToFront();
    await (await reload(tab)).expectLesson(lesson);
  }
});
