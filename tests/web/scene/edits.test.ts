import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { lessonScene } from "../../../web/lessons/index.ts";
import { makeData } from "../../../web/scene/data.ts";
import { makeScene, withNewData, withRival, withStart, withValues } from "../../../web/scene/edits.ts";
import { makeModel, makeRun } from "../../../web/scene/fields.ts";
import { generate } from "../../../web/scene/generate.ts";
import { History } from "../../../web/scene/history.ts";
import { addPoint, movePoint, removePoint, toggleHeldOut } from "../../../web/scene/points.ts";
import { finish } from "../../../web/solver/job.ts";
import { seeded } from "./arbitraries.ts";

const three = makeData({ x: [1, 2, 3], y: [2, 4, 7] });

describe("points", () => {
  it("behave as a plain list of rows would", () => {
    const edit = fc.tuple(
      fc.constantFrom("add", "move", "remove", "hold"),
      fc.nat(),
      fc.integer(),
      fc.integer(),
    );
    const property = fc.property(fc.array(edit, { maxLength: 30 }), (edits) => {
      let data = three;
      const rows = [
        { x: 1, y: 2 },
        { x: 2, y: 4 },
        { x: 3, y: 7 },
      ];
      for (const [kind, pick, x, y] of edits) {
        const row = pick % rows.length;
        if (kind === "add" || !rows.length) [data] = [addPoint(data, [x, y]), rows.push({ x, y })];
        else if (kind === "move") [data] = [movePoint(data, row, [x, y]), Object.assign(rows[row], { x, y })];
        else if (kind === "remove") [data] = [removePoint(data, row), rows.splice(row, 1)];
        else [data, rows[row].held] = [toggleHeldOut(data, row), !rows[row].held];
      }
      expect([[...data.x[0]], [...data.y]]).toEqual([rows.map(({ x }) => x), rows.map(({ y }) => y)]);
      expect(data.heldOut).toEqual(rows.flatMap(({ held }, row) => (held ? [row] : [])));
      expect([...three.y]).toEqual([2, 4, 7]);
    });
    fc.assert(property, seeded);
  });

  it.each([
    [{ x: [1, 2], y: [1] }, "wrong-length"],
    [{ x: [1, "two"], y: [1, 2] }, "bad-data"],
    [{ x: [1, Infinity], y: [1, 2] }, "bad-data"],
    [{ x: Array(33).fill([1]), y: [1] }, "too-large"],
    [{ x: [1], y: [1], heldOut: [1] }, "bad-option"],
  ])("refuse %j", (input, code) => {
    expect(() => makeData(input)).toThrow(expect.objectContaining({ code }));
  });

  it("take what the API takes: numbers as strings, and 20,000,000 values of x", () => {
    expect(makeData({ x: ["1.5", 2], y: [1, 2] }).x[0]).toEqual(Float64Array.of(1.5, 2));
    const y = new Float64Array(1e6);
    expect(makeData({ x: Array(20).fill(y), y }).x).toHaveLength(20);
    expect(() => makeData({ x: Array(21).fill(y), y })).toThrow("21,000,000 values");
  });

  it("are generated alike from one seed, and otherwise from another", () => {
    const made = (seed) => finish(generate({ shape: "line", count: 5, noise: 0, seed }));
    expect(made(1)).toEqual(made(1));
    expect(made(1).x).not.toEqual(made(2).x);
    expect(made(1).y[3]).toBeCloseTo(3 + 2 * made(1).x[0][3], 4);
  });
});

describe("new data", () => {
  it("drops the tuning, and keeps the reader's choice of loss and method", () => {
    const tuned = { scaling: "none", rate: 1e-8, start: [7, 7], stopRule: "step", method: "adam" };
    const scene = withNewData(makeScene(three, { model: { loss: "huber", delta: 9 }, runs: [tuned] }), three);
    expect([scene.model, scene.runs]).toEqual([makeModel({ loss: "huber" }), [makeRun({ method: "adam" })]]);
  });

  it.each(["one-weight", "houses-stochastic", "overfitting", "batch-size"])(
    "inherits nothing from the lesson %s",
    (id) => {
      expect(withNewData(lessonScene(id), three)).toMatchObject({
        model: makeModel(),
        runs: [makeRun()],
        lesson: null,
      });
    },
  );
});

describe("settings", () => {
  it("forget a start that no longer fits the terms", () => {
    expect(withValues(withStart(makeScene(three), [1, 2]), { degree: 2 }).runs[0].start).toBeNull();
  });

  it("move the shared start of a race together", () => {
    expect(withStart(withRival(makeScene(three)), [1, 2]).runs.map(({ start }) => start)).toEqual([
      [1, 2],
      [1, 2],
    ]);
  });
});

describe("history", () => {
  const at = (rate) => withValues(makeScene(three), { rate });

  it("makes one step of a gesture", () => {
    const history = new History(at(1));
    for (const rate of [2, 3, 4]) history.push(at(rate), true);
    history.endGesture();
    history.push(at(5), true);
    const rates = ["undo", "undo", "undo", "redo"].map((move) => {
      history[move]();
      return history.current.runs[0].rate;
    });
    expect(rates).toEqual([4, 1, 1, 4]);
  });

  it("forgets the oldest scenes once they hold too much, but never the last step", () => {
    const history = new History(at(1));
    const column = () => new Float64Array(2_000_000);
    for (let edit = 0; edit < 30; edit++)
      history.push({ ...at(1), data: { ...three, x: [column()], y: column() } });
    let steps = 0;
    for (; history.canUndo; steps++) history.undo();
    expect(steps).toBe(12);
  });
});
