import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/lab.ts";

const withRows = (hex) =>
  Buffer.concat([Buffer.from(hex, "hex"), Buffer.from("\n50,8000\n72,9100\n90,12000\n")]);
/** 面积,价格 */
const GBK = withRows("c3e6bbfd2cbcdbb8f1");
/** 面積,價格 */
const BIG5 = withRows("adb1bf6e2cbbf9aee6");

const open = (lab, content) =>
  lab.openFile({ name: "points.csv", mimeType: "text/csv", buffer: Buffer.from(content) });

async function fitted(page, lab) {
  await expect(page.locator("dialog.import")).toHaveCount(0);
  return (await lab.scene()).data;
}

for (const [device, options, press] of [
  ["a mouse", {}, (target) => target.click({ delay: 120 })],
  [
    "touch",
    { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true },
    (target) => target.tap(),
  ],
]) {
  test.describe(`with ${device}`, () => {
    test.use(options);

    for (const rows of [6, 300_000]) {
      test(`the press after typing a missing value fits ${rows} rows with it`, async ({ page, lab }) => {
        await open(lab, `t,h\n1,4\n2,-200\n${"3,8\n".repeat(rows - 2)}`);
        await expect(page.getByText("Predict h from t")).toBeVisible();
        await page.getByLabel("Missing value").pressSequentially("-200");
        await press(lab.button("Fit this data"));
        await expect(page.locator("dialog.import")).toHaveCount(0);
        expect(await lab.element.evaluate(({ scene }) => [...scene.data.y.slice(0, 3)])).toEqual([4, NaN, 8]);
      });
    }

    test("the press after typing a missing value picks a column", async ({ page, lab }) => {
      await open(lab, "a,b,y\n1,9,4\n2,4,-200\n3,7,8\n5,8,9\n");
      await page.getByLabel("Missing value").pressSequentially("-200");
      await press(page.getByLabel("y: b"));
      await expect(page.getByLabel("y: b")).toBeChecked();
      await press(lab.button("Fit this data"));
      expect((await fitted(page, lab)).y).toEqual([9, 4, 7, 8]);
    });

    test("a total is put back, and a row is left out", async ({ page, lab }) => {
      await open(lab, "who,x,y\nA,1,2\nB,2,5\nC,3,6\nD,4,9\nTotal,10,22\n");
      await expect(page.getByText("using 4 rows")).toBeVisible();
      expect(
        (await new AxeBuilder({ page }).include(["downhill-lab", "dialog"]).analyze()).violations,
      ).toEqual([]);
      await press(page.getByLabel("Line 6: Total,10,22"));
      await press(page.getByLabel("Use row 2", { exact: true }));
      await press(lab.button("Fit this data"));
      expect((await fitted(page, lab)).y).toEqual([2, 6, 9, 22]);
    });
  });
}

test("a row that may be an average is listed, and can be left out", async ({ page, lab }) => {
  await open(lab, "nom,h,w\nA,180,80\nB,160,56\nC,170,60\nD,150,44\nMoyenne,165,60\n");
  await page.getByLabel("Line 6: Moyenne,165,60").uncheck();
  await expect(page.getByLabel("Use row 5")).not.toBeChecked();
  await lab.button("Fit this data").click();
  expect((await fitted(page, lab)).y).toEqual([80, 56, 60, 44]);
});

test("any row of a long file can be reached and left out", async ({ page, lab }) => {
  await open(lab, `x,y\n${Array.from({ length: 500 }, (_, row) => `${row + 1},${2 * row}\n`).join("")}`);
  const box = page.getByLabel("First row shown");
  await lab.type("First row shown", "abc");
  await expect(page.getByRole("alert")).toHaveText('"abc" is not a row number.');
  await box.press("Escape");
  await expect(box).toHaveValue("1");
  await box.fill("250");
  await expect(box).toHaveClass("draft");
  await box.press("Enter");
  await page.getByLabel("Use row 251").uncheck();
  await lab.button("The last rows").click();
  await page.getByLabel("Use row 500").uncheck();
  await lab.button("Fit this data").click();
  const [x] = (await fitted(page, lab)).x;
  expect([x.length, x[249], x[250], x.at(-1)]).toEqual([498, 250, 252, 499]);
});

test("the first row can be made the names, and a row again", async ({ page, lab }) => {
  await open(lab, "10,20\n1,3\n2,5\n4,9\n");
  await page.getByLabel("First row is names").check();
  await expect(page.getByText("Predict 20 from 10, using 3 rows.")).toBeVisible();
  await page.getByLabel("First row is names").uncheck();
  await expect(page.getByText("Predict Column 2 from Column 1, using 4 rows.")).toBeVisible();
  await lab.button("Fit this data").click();
  expect((await fitted(page, lab)).y).toEqual([20, 3, 5, 9]);
});

test("a question names the control that answers it, and no option", async ({ page, lab }) => {
  await open(lab, "a;b\n1.234;5\n2.500;7\n");
  await expect(page.getByRole("alert")).toHaveText(/Choose the decimal mark\.$/);
  await expect(lab.button("Fit this data")).toBeDisabled();
});

for (const heldOut of [[], [1, 3]]) {
  test(`exported points with ${heldOut.length} held out open again, by hand and by src`, async ({
    page,
    lab,
    host,
    server,
  }) => {
    const data = {
      x: [
        [19724, 19725, 19730, 19741, 19750],
        [3, 1, 4, 1, 5],
        [2.5, 7.125, NaN, 8, 1],
      ],
      y: [10, 20, 15, 40, 35],
      labels: [{ name: "day", kind: "date" }, "价格", "=id", "year"],
      heldOut,
    };
    await lab.element.evaluate((element, given) => element.setData(given), data);
    await expect.poll(async () => (await lab.scene()).data.y).toEqual(data.y);
    const before = (await lab.scene()).data;
    await lab.share("export");
    const saving = page.waitForEvent("download");
    await lab.button("Points (CSV)").click();
    const file = readFileSync(await (await saving).path());
    await page.keyboard.press("Escape");
    await lab.button("Undo").click();

    await open(lab, file);
    await lab.button("Fit this data").click();
    expect(await fitted(page, lab)).toEqual(before);
    const embedded = await host(`<downhill-lab src="${server.add("/points.csv", file)}"></downhill-lab>`);
    expect((await embedded.scene()).data).toEqual(before);
  });
}

test("a page switched to Chinese reads GBK in an English browser", async ({ page, lab }) => {
  await lab.button("中文").click();
  await open(lab, GBK);
  await expect(page.getByText("用 面积 预测 价格")).toBeVisible();
});

test.describe("in a Taiwanese browser", () => {
  test.use({ locale: "zh-TW" });

  test("Big5 is read with the page in English", async ({ page, lab }) => {
    await lab.button("English").click();
    await open(lab, BIG5);
    await expect(page.getByText("Predict 價格 from 面積")).toBeVisible();
  });

  test("an embedded file is read by the language of its page", async ({ host, server }) => {
    const lab = await host(`<downhill-lab src="${server.add("/gbk.csv", GBK)}"></downhill-lab>`, {
      lang: "zh-CN",
    });
    expect((await lab.scene()).data.labels.map(({ name }) => name)).toEqual(["面积", "价格"]);
  });
});
