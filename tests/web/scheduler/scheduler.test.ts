import { describe, expect, it } from "vitest";
import { Task } from "../../../web/scheduler/task.ts";
import { setUp } from "./support.ts";

describe("frames", () => {
  it("go on while a callback wants them, and then stop", async () => {
    const { clock, scheduler } = setUp();
    let calls = 0;
    scheduler.wake(() => ++calls < 3);
    for (let frame = 0; frame < 5; frame++) await clock.frame();
    expect([calls, clock.frames]).toEqual([3, []]);
  });

  it("put each callback first in turn, and outlast one that throws", async () => {
    const { clock, scheduler, errors } = setUp();
    const order = [];
    for (const name of "abc") scheduler.wake(() => order.push(name) > 0);
    for (let frame = 0; frame < 3; frame++) await clock.frame();
    expect(order.join("")).toBe("bcacababc");
    scheduler.wake(() => {
      throw "broken";
    });
    await clock.frame();
    expect([order.length, errors]).toEqual([12, ["broken"]]);
  });
});

describe("a task", () => {
  it("finishes a short job at once, and does not repeat it for the same key", () => {
    const { queue, work } = setUp();
    const [task, short] = [new Task(queue), work(3)];
    task.start([1], short.job);
    task.start([1], short.job);
    expect([task.value, task.progress, short.starts, queue.busy]).toEqual(["done", null, 1, false]);
  });

  it("keeps its last value during a long job, and says when that has become slow", async () => {
    const { clock, queue, work } = setUp();
    const seen = [];
    const task = new Task(queue, { onChange: () => seen.push([task.value, task.slow].join()) });
    task.start([1], work(1, { value: "old" }).job);
    task.start([2], work(400, { value: "new" }).job);
    while (queue.busy) await clock.frame();
    expect([...new Set(seen)]).toEqual(["old,false", "old,true", "new,false"]);
  });

  it("stops a job for a new key, unless told to finish it first", () => {
    const { queue, work } = setUp();
    const [task, first, second] = [new Task(queue), work(100), work(100)];
    task.start([1], first.job);
    task.start([2], second.job, { finishFirst: true });
    expect([first.closed, second.starts]).toEqual([false, 0]);
    task.start([2], second.job);
    expect([first.closed, second.starts]).toEqual([true, 1]);
    task.clear();
    expect([second.closed, queue.busy]).toEqual([true, false]);
  });

  it("keeps its value when a job gives up, and loses it when one fails", () => {
    const { queue, work } = setUp();
    const task = new Task(queue);
    task.start([1], work(1).job);
    task.start([2], work(1, { value: null }).job);
    expect(task.value).toBe("done");
    task.start([3], function* () {
      yield 0;
      throw "broken";
    });
    expect([task.value, task.error]).toEqual([null, "broken"]);
  });
});

describe("the budget for jobs", () => {
  const started = (queue, jobs, options = []) => {
    for (const [index, { job }] of jobs.entries()) new Task(queue, options[index]).start([], job);
    return jobs;
  };

  it("is 13 ms at rest, shared by weight", async () => {
    const { clock, queue, work, slicesInFrame } = setUp();
    const jobs = started(queue, [work(1e4), work(1e4)], [{ weight: 1 }, { weight: 12 }]);
    await clock.frame();
    expect(await slicesInFrame(jobs)).toEqual([1, 12]);
  });

  it("is 4 ms in motion, less while frames are slow, and recovers", async () => {
    const { queue, state, work, slicesInFrame } = setUp();
    state.moving = true;
    const jobs = started(queue, [work(1e6, { ms: 0.25 })]);
    const settledMs = async (paintMs) => {
      for (let frame = 0; frame < 30; frame++) await slicesInFrame(jobs, paintMs);
      return (await slicesInFrame(jobs, paintMs))[0] * 0.25;
    };
    expect(await settledMs(2)).toBeCloseTo(4, 0);
    expect(await settledMs(20)).toBeLessThan(1);
    expect(await settledMs(2)).toBeCloseTo(4, 0);
  });

  it("goes round, where one slice takes all of it", async () => {
    const { clock, queue, work } = setUp();
    const jobs = started(
      queue,
      [0, 1, 2].map(() => work(100, { ms: 20 })),
    );
    for (let frame = 0; frame < 10; frame++) await clock.frame();
    expect(jobs.map(({ slices }) => slices)).toEqual([4, 4, 4]);
  });

  it("once spent, lets a new job begin at rest, but in motion only an urgent one", () => {
    const { queue, scheduler, work } = setUp();
    const [, atRest] = started(queue, [work(1, { ms: 50 }), work(9)]);
    scheduler.noteMotion();
    const [ordinary, urgent] = started(queue, [work(9), work(9)], [{}, { urgent: true }]);
    expect([atRest, ordinary, urgent].map(({ slices }) => slices)).toEqual([1, 0, 1]);
  });

  it("gives an urgent job a slice in every frame, without starving the others", async () => {
    const { queue, state, work, slicesInFrame } = setUp();
    state.moving = true;
    const jobs = started(queue, [work(1e4, { ms: 10 }), work(1e4)], [{ urgent: true }]);
    const frames = [];
    for (let frame = 0; frame < 10; frame++) frames.push(await slicesInFrame(jobs));
    expect(frames.map(([urgent]) => urgent)).toEqual(Array(10).fill(1));
    expect(frames.filter(([, other]) => other > 0).length).toBeGreaterThanOrEqual(5);
  });
});

describe("a job that is awaited", () => {
  it("reports its progress and resolves", async () => {
    const { clock, scheduler, work } = setUp();
    const reported = [];
    const running = scheduler.run(work(40).job(), undefined, (progress) => reported.push(progress));
    for (let frame = 0; frame < 5; frame++) await clock.frame();
    expect([await running, reported[0]]).toEqual(["done", 13 / 40]);
  });

  it("is closed when it is aborted", async () => {
    const { clock, scheduler, work } = setUp();
    const [long, aborting] = [work(100), new AbortController()];
    const running = scheduler.run(long.job(), aborting.signal).catch((error) => error);
    aborting.abort("enough");
    await clock.frame();
    expect([await running, long.closed, long.slices]).toEqual(["enough", true, 13]);
  });
});

describe("drawing", () => {
  function painters(ms) {
    const parts = setUp();
    const drawn = [];
    const painter = (name) => () => {
      parts.clock.time += ms;
      drawn.push(name);
    };
    return { ...parts, drawn, painter };
  }

  it("is done once for all requests, in order of priority", async () => {
    const { clock, scheduler, drawn, painter } = painters(1);
    const text = painter("text");
    scheduler.draw(text, "text");
    scheduler.draw(painter("chart"), "chart");
    scheduler.draw(text, "text");
    scheduler.draw(painter("immediate"), "immediate");
    await clock.wait();
    expect(drawn).toEqual(["immediate", "chart", "text"]);
  });

  it("keeps the watched chart in every frame, and lets the rest be at most 8 frames late", async () => {
    const { clock, scheduler, drawn, painter } = painters(20);
    const watched = painter("watched");
    scheduler.wake(() => scheduler.draw(watched, "immediate") ?? true);
    scheduler.draw(watched, "immediate");
    for (const kind of ["chart", "text"]) scheduler.draw(painter(kind), kind);
    await clock.wait();
    const frames = [];
    for (let frame = 0; frame < 26; frame++) {
      drawn.length = 0;
      await clock.frame();
      frames.push([...drawn]);
    }
    expect(frames.every((names) => names[0] === "watched")).toBe(true);
    expect(["chart", "text"].map((kind) => 1 + frames.findIndex((names) => names.includes(kind)))).toEqual([
      8, 24,
    ]);
  });

  it("is all done on a page that gets no frames", async () => {
    const { clock, scheduler, drawn, painter } = painters(20);
    for (const name of "abc") scheduler.draw(painter(name), "text");
    await clock.wait(100);
    expect(drawn).toEqual(["a"]);
    await clock.wait(200);
    expect(drawn).toEqual(["a", "b", "c"]);
  });
});
