/** The cost in three dimensions: the landscape's own contours, each lifted to its cost. */
import { greatestIndex, least, leastIndex, range, ticks } from "d3-array";
import type { Interval } from "../../solver/types.ts";
import type { Band } from "../landscape/bands.ts";
import { formatTicks } from "../numbers.ts";
import { ramp } from "../palette.ts";
import { line, type Shape, shapes } from "../plot/datasets.ts";
import { clamp, extent, middle, padded, span } from "../plot/interval.ts";
import type { Parts } from "../plot/picture.ts";
import type { Point, Viewport } from "../plot/viewport.ts";

export interface Camera {
  /** About the upright axis, in radians. */
  readonly turn: number;
  /** From level (0) to straight down (π/2). */
  readonly tilt: number;
}

/** Against a floor of side 2. */
const HEIGHT = 1.7;
/** For a round bowl, this is low enough that no part of the near wall is drawn below the bottom. A narrow one may be seen from higher. */
const FIRST_TILT: Interval = [0.32, 0.55];
/** The floor is seen nearly corner on, so that both of its axes can be read. */
const FIRST_TURNS = [-0.7, 0.7];

/** Two parameters and a cost. */
export type Place = readonly number[];
/** A place in the bowl's own box: x and y from −1 to 1, and z from 0 to 1. */
type Corner = readonly [x: number, y: number, z: number];

const depthOf = (turn: number, [x, y]: Corner): number => x * Math.sin(turn) + y * Math.cos(turn);

export class Bowl {
  /** It looks across the valley, since along it the floor would run down the screen past the lowest point. */
  readonly firstCamera: Camera;
  readonly #box: Interval[];
  /** From the lowest point, as a ring of no size, up to the rim. */
  readonly #rings: Corner[][];

  /** `bands` are rings, the lowest first. */
  constructor(bands: readonly Band[], lowest: Place) {
    const {
      cost: top,
      rings: [rim],
    } = bands[bands.length - 1];
    const sides = [0, 1].map((axis) => extent(rim.map((point) => point[axis])) as Interval);
    this.#box = [...sides, [lowest[2], top] as const].map((side) => padded(side, 0));
    const rings = bands.map(({ cost, rings: [ring] }) =>
      ring.filter((_, ray) => ray % 3 === 0).map(([x, y]) => [x, y, cost]),
    );
    this.#rings = [rings[0].map(() => lowest), ...rings].map((ring) =>
      ring.map((place) => this.#corner(place)),
    );
    const depth = (turn: number): number =>
      Math.max(...this.#rings[bands.length].map((corner) => depthOf(turn, corner)));
    const turn = least(FIRST_TURNS, depth) ?? 0;
    this.firstCamera = { turn, tilt: clamp(FIRST_TILT[0] / depth(turn), FIRST_TILT) };
  }

  project(viewport: Viewport, camera: Camera, place: Place): Point {
    return project(viewport, camera, this.#corner(place));
  }

  /** The near wall is drawn as glass, so that the path and the bottom show through it. */
  walls(viewport: Viewport, camera: Camera): Parts {
    const { palette } = viewport;
    const rings = this.#rings.map((ring) => ring.map((corner) => project(viewport, camera, corner)));
    const rim = rings[rings.length - 1];
    const [left, right] = [leastIndex, greatestIndex].map(
      (find) => find(rim, (point: Point) => point[0]) ?? 0,
    );
    const rays = (from: number, to: number): number[] =>
      range(from, to + 1 + (to < from ? rim.length : 0)).map((ray) => ray % rim.length);
    const height = (half: number[]): number => rim[half[half.length >> 1]][1];
    const [near, far] = [rays(left, right), rays(right, left)].sort((a, b) => height(a) - height(b));
    const wall = (half: number[], alpha: number): Shape[] =>
      ramp(palette, rings.length - 1).map((fill, level) => {
        const [lower, upper] = [level, level + 1].map((ring) => half.map((ray) => rings[ring][ray]));
        return {
          rings: [[...lower, ...upper.reverse()]],
          fill,
          alpha,
          edge: half === far ? palette.isoline : undefined,
        };
      });
    return [
      shapes(viewport, "walls", [...wall(far, 1), ...wall(near, 0.45 + 0.55 * Math.sin(camera.tilt) ** 2)]),
      line(viewport, "rim", { colour: palette.muted, width: 1 }, [...rim, rim[0]]),
    ];
  }

  /** The floor's grid, with ticks along its two near edges and up its leftmost corner. `names` has one for each axis. */
  axes(viewport: Viewport, camera: Camera, names: readonly string[]): { lines: Parts; labels: Parts } {
    const { palette } = viewport;
    const at = (corner: Corner): Point => project(viewport, camera, corner);
    const [nearX, nearY] = [Math.sin(camera.turn), Math.cos(camera.turn)].map((depth) =>
      depth > 0 ? -1 : 1,
    );
    const [leftX, leftY] = [-Math.cos(camera.turn), Math.sin(camera.turn)].map((side) => (side > 0 ? 1 : -1));
    // A point of each axis, `out` times as far from the middle as its edge is.
    const edges: ((along: number, out: number) => Corner)[] = [
      (along, out) => [along, out * nearY, 0],
      (along, out) => [out * nearX, along, 0],
      (along, out) => [out * leftX, out * leftY, along],
    ];
    const marks = edges.map((edge, axis) => {
      const values = ticks(...this.#box[axis], 3);
      const labels = formatTicks(values, axis === 2);
      return values.map((value, index) => {
        const along = this.#corner([value, value, value])[axis];
        const label = {
          text: labels[index],
          colour: palette.muted,
          at: [at(edge(along, 1.22))],
          gap: 0,
          optional: true,
          bare: true,
        };
        return { label, line: [at(edge(along, 1.05)), at(edge(along, axis === 2 ? 1 : -1))] };
      });
    });
    const floor = [0, 1, 3, 2, 0].map((corner) => at([corner % 2 ? 1 : -1, corner >> 1 ? 1 : -1, 0]));
    const lines = [floor, [at(edges[2](0, 1)), at(edges[2](1, 1))], ...marks.flat().map((mark) => mark.line)];
    const titles = edges.map((edge, axis) => {
      const place = at(axis === 2 ? edge(1.1, 1) : edge(0, 1.75));
      return { text: names[axis], colour: palette.ink, at: [place], gap: 0, bare: true };
    });
    return {
      lines: line(viewport, "floor", { colour: palette.muted, width: 1, alpha: 0.45 }, ...lines),
      labels: [titles, marks.flat().map(({ label }) => label)],
    };
  }

  #corner([x, y, cost]: Place): Corner {
    const [across, along, up] = this.#box;
    return [
      (x - middle(across)) / (span(across) / 2),
      (y - middle(along)) / (span(along) / 2),
      (cost - up[0]) / span(up),
    ];
  }
}

/** The chart's values are pixels from its middle. */
function project({ box }: Viewport, { turn, tilt }: Camera, corner: Corner): Point {
  const [x, y, z] = corner;
  const across = x * Math.cos(turn) - y * Math.sin(turn);
  const up = depthOf(turn, corner) * Math.sin(tilt) + (z - 0.5) * HEIGHT * Math.cos(tilt);
  // The box's diagonal and its labels fit however it is turned.
  const tallest = 3.3 * Math.sin(tilt) + HEIGHT * Math.cos(tilt) + 0.15;
  const scale = Math.min(box.width / 4.1, box.height / tallest);
  return [scale * across, scale * up];
}
