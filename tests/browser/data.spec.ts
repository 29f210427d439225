import { readFileSync } from "node:fs";
import { expect, test } from "./support/lab.ts";

const reference = process.env.DOWNHILL_REFERENCE;

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
  await page.dispatchEvent("h1", "drop", { dataTransfer });
}

async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("Control+v");
}

test("cells pasted from a spreadsheet are fitted without a lesson's tuning, and can be undone", async ({
  page,
  lab,
}) => {
  await lab.chooseLesson("houses-stochastic");
  await paste(page, "No.\tsize\trent\r\n1\t30\t1,100\r\n2\t50\t1,500\r\n3\t80\t2,100\r\n4\t12.5\t750\r\n");
  await expect(page.getByText("Predict rent from size, using 4 rows.")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(lab.button("Pause")).toBeVisible();
  await lab.skipToEnd();
  await expect(lab.verdict).toContainText("Converged");
  await expect(page.locator(".equation.now")).toHaveText("rent = 500.0 + 20.00·size");

  await lab.button("Undo").click();
  await lab.expectLesson("houses-stochastic");
  await lab.button("Redo").click();
  await lab.expectEquation("best", [500, 20]);
});

test("NumPy lists are typed into the paste box", async ({ page, lab }) => {
  await lab.pick("data", "Paste…");
  await page
    .getByRole("textbox", { name: "Paste your data" })
    .fill("x = np.array([1.0, 2.0, 4.0])\ny = np.array([3, 5, 9])");
  await lab.button("Fit this data").click();
  await lab.expectEquation("best", [1, 2]);
});

test("an opened file takes a missing-value marker, and lists the rows left out", async ({ page, lab }) => {
  await lab.openFile({
    name: "air.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("t;h\n1,5;4\n2,5;-200\n3,5;8\n5;?\n"),
  });
  await lab.type("Missing value", "-200");
  await page.getByText("Rows left out: 2").click();
  await expect(page.getByRole("listitem")).toHaveText(['Row 2: h is "-200"', 'Row 4: h is "?"']);
  await lab.button("Fit this data").click();
  await lab.expectEquation("best", [1, 2]);
  await expect((await lab.openMenu("data")).getByText("4 points, 2 left out")).toBeVisible();
});

test("ambiguous dates are asked about, and then shown as dates", async ({ page, lab }) => {
  await drop(page, "days.csv", "day,sold\n01/02/2024,10\n02/02/2024,12\n03/02/2024,14\n");
  await expect(page.getByRole("alert")).toContainText("01/02/2024");
  await page.getByLabel("Date order").selectOption("day-first");
  await lab.button("Fit this data").click();
  await expect(page.locator(".equation.best")).toContainText("2.000");
  await lab.togglePanels("table");
  await expect(page.getByLabel("day, Point 3")).toHaveValue("2024-02-03");
});

test("the encoding can be changed in the preview", async ({ page, lab }) => {
  const names = Buffer.from("c3e6bbfd2cd4c2d7e2", "hex");
  await drop(page, "gbk.csv", Buffer.concat([names, Buffer.from("\n10,3\n20,5\n40,9\n")]));
  await page.getByLabel("Encoding").selectOption("GB18030");
  await lab.button("Fit this data").click();
  await expect(page.locator(".equation.best")).toHaveText("月租 = 1.000 + 0.2000·面积");
});

test("a workbook or an oversized file is refused, and the old data stays", async ({ page, lab }) => {
  const before = await lab.scene();
  await drop(page, "book.xlsx", Buffer.from("504b03041400060008000000210000", "hex"));
  await expect(page.getByRole("alert")).toContainText("Save the sheet as CSV");
  await lab.button("Cancel").click();
  await lab.element.evaluate((element) =>
    element.open(new File([new Uint8Array(257 * 2 ** 20)], "huge.csv")),
  );
  await expect(page.getByRole("alert")).toContainText("limit");
  expect(await lab.scene()).toEqual(before);
});

test("column names stay text on the page and in a CSV", async ({ page, lab }) => {
  await drop(page, "odd.csv", "<img src=x onerror=alert(1)>,=SUM(A1)\n1.5,2\n2,4\n4,7\n");
  await lab.button("Fit this data").click();
  await lab.togglePanels("table", "step");
  await expect(page.locator(".equation.best")).toContainText(
    /^=SUM\(A1\) = .*<img src=x onerror=alert\(1\)> ?$/,
  );
  await lab.share("embed");
  await expect(page.locator("dialog .equation.best")).toContainText("<img");
  await expect(page.locator("dialog textarea").first()).not.toHaveValue(/<img/);
  await expect(page.locator("img")).toHaveCount(0);
  await page.keyboard.press("Escape");

  await lab.share("export");
  const saving = page.waitForEvent("download");
  await lab.button("Points (CSV)").click();
  expect(readFileSync(await (await saving).path(), "utf8")).toBe(
    "\ufeff<img src=x onerror=alert(1)>,'=SUM(A1)\n1.5,2\n2,4\n4,7\n",
  );
});

test("the table and the chart share their selection and their edits, and a reload keeps them", async ({
  page,
  lab,
}) => {
  await lab.togglePanels("table");
  await page.mouse.click(...(await lab.spot("fit", 2.3, 450)));
  await expect(page.locator("downhill-table .selected")).toHaveAttribute("aria-rowindex", "11");

  await lab.type("price ($1,000), Point 9", "lots");
  await expect(page.getByRole("alert")).toHaveText('"lots" is not a number.');
  await lab.type("price ($1,000), Point 9", "610");
  await lab.button("Add a row").click();
  await expect(page.getByLabel("size (1,000 sq ft), Point 11")).toBeFocused();
  for (const key of ["3", "Tab", "9", "Enter"]) await page.keyboard.press(key, { delay: 30 });
  await expect.poll(async () => (await lab.scene()).data.y.slice(8)).toEqual([610, 450, 9]);
  await lab.expectLineThroughPoints("best");

  await page.reload();
  expect((await (await lab.ready()).scene()).data.y.slice(8)).toEqual([610, 450, 9]);
});

test("a cell left half typed does not write into the next data", async ({ page, lab }) => {
  await lab.togglePanels("table");
  await page.getByLabel("price ($1,000), Point 9").fill("5");
  await lab.element.evaluate((element) => element.setData({ x: [1, 2], y: [3, 5] }));
  await lab.expectEquation("best", [1, 2]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a million generated points are fitted, and the table reaches the last", async ({ page, lab }) => {
  await lab.generate(1_000_000);
  await expect(page.locator(".equation.best")).toHaveText(/^y = (3\.00|2\.99)\d \+ (2\.00|1\.99)\d·x ?$/);
  await lab.togglePanels("table");
  await page.locator("downhill-table .scroller").evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await page.locator("downhill-table").scrollIntoViewIfNeeded();
  await expect(page.getByLabel("y, Point 1000000")).toBeInViewport();
});

const tables = reference
  ? JSON.parse(readFileSync(`${reference}/tables.json`, "utf8"))
  : [{ file: "(needs DOWNHILL_REFERENCE)" }];
for (const { file, x, y, theta, rowsUsed } of tables) {
  test(`dropping ${file} gives its reference fit`, async ({ page, lab }) => {
    test.skip(!reference);
    const box = (role, column) =>
      page.getByLabel(`${role}: ${typeof column === "number" ? `Column ${column + 1}` : column}`, {
        exact: true,
      });
    await drop(page, file, readFileSync(`${reference}/tables/${file}`));
    await box("y", y).check();
    const ticked = page.locator("dialog thead input[type=checkbox]:checked");
    while (await ticked.count()) await ticked.first().click();
    for (const column of x) await box("x", column).check();
    await expect(page.getByText(`using ${rowsUsed.toLocaleString("en")} rows`)).toBeVisible();
    await lab.button("Fit this data").click();
    await lab.skipToEnd();
    await expect(lab.verdict).toContainText("Converged");
    await lab.expectEquation("now", theta);
  });
}
