import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { makeData } from "../../../web/scene/data.ts";
import { makeScene, withStart, withValues } from "../../../web/scene/edits.ts";
import { generate } from "../../../web/scene/generate.ts";
import { History } from "../../../web/scene/history.ts";
import { addPoint, movePoint, removePoint, toggleHeldOut } from "../../../web/scene/points.ts";
import { withAddedRun, withoutChosenRun } from "../../../web/scene/race.ts";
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

describe("settings", () => {
  it("forget a start that no longer fits the terms", () => {
    expect(withValues(withStart(makeScene(three), [1, 2]), { degree: 2 }).runs[0].start).toBeNull();
  });

  it("move the shared start of a race together", () => {
    expect(withStart(withAddedRun(makeScene(three)), [1, 2]).runs.map(({ start }) => start)).toEqual([
      [1, 2],
      [1, 2],
    ]);
  });
});

describe("a race", () => {
  const numbers = ({ runs }) => runs.map(({ number }) => number);

  it("gains a copy of the chosen run", () => {
    const { runs, view } = withAddedRun(makeScene(three, { runs: [{ method: "adam", rate: 0.2 }] }));
    expect([runs[1], view.run]).toEqual([{ ...runs[0], number: 2 }, 1]);
  });

  it("leaves each run its number as others go and come", () => {
    const fewer = withoutChosenRun(makeScene(three, { runs: [{}, {}, {}], view: { run: 1 } }));
    expect(numbers(fewer)).toEqual([1, 3]);
    expect([numbers(withAddedRun(fewer)), withAddedRun(fewer).view.run]).toEqual([[1, 2, 3], 1]);
  });

  it("gives no two runs one number, whatever a script asks for", () => {
    expect(numbers(makeScene(three, { runs: [{ number: 2 }, { number: 2 }, { number: 9 }] }))).toEqual([
      2, 1, 3,
    ]);
  });
});

describe("history", () => {
  const at = (rate) => withValues(makeScene(three), { rate });

  it("makes one step of a gesture", () => {
    const history = new History(at(1));
    for (const rate of [2, 3, 4]) history.push(at(rate), { gesture: true });
    history.endGesture();
    history.push(at(5), { gesture: true });
    const rates = ["undo", "undo", "undo", "redo"].map((move) => {
      history[move]();
      return history.current.runs[0].rate;
    });
    expect(rates).toEqual([4, 1, 1, 4]);
  });

  it("leads back through the last state of each piece of work", () => {
    const history = new History(at(1));
    history.push(at(2));
    history.push(at(3), { work: {} });
    history.push(at(4));
    const rates = () => history.trail.map(({ scene }) => scene.runs[0].rate);
    expect(rates()).toEqual([2, 4]);
    history.undo();
    history.undo();
    expect(rates()).toEqual([2]);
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
