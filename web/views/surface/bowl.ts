/** The cost as a bowl in three dimensions, whose ribs are the contours. */
import type { Contour } from "../../solver/types.ts";
import { extent, middle, span } from "../plot/interval.ts";
import type { Pen, Pixel } from "../plot/pen.ts";

export interface Camera {
  /** About the upright axis, in radians. */
  readonly turn: number;
  /** From level (0) to straight down (π/2). */
  readonly tilt: number;
}

type Point = readonly [x: number, y: number, cost: number];
/** A pixel, and the distance from the viewer. */
type Seen = readonly [x: number, y: number, depth: number];

const HEIGHT = 1.3;
const RAYS = 32;

export class Bowl {
  readonly #rings: readonly Contour[];
  readonly #bottom: Point;
  /** Maps a point into a cube of side 2 about the origin, whatever its units. */
  readonly #normalise: (point: Point) => Point;

  constructor(rings: readonly Contour[], bottom: Point) {
    const rim = rings[rings.length - 1];
    const ranges = [extent(rim.x), extent(rim.y), extent([bottom[2], rim.cost])].map(
      (range) => range ?? ([0, 1] as const),
    );
    const scaled = (value: number, axis: number): number =>
      (value - middle(ranges[axis])) / (span(ranges[axis]) / 2 || 1);
    this.#rings = rings;
    this.#bottom = bottom;
    this.#normalise = ([x, y, cost]) => [scaled(x, 0), scaled(y, 1), scaled(cost, 2)];
  }

  place(pen: Pen, camera: Camera, point: Point): Pixel {
    const [x, y] = project(pen, camera, this.#normalise(point));
    return [x, y];
  }

  draw(pen: Pen, camera: Camera, axisNames: readonly string[]): void {
    const { contour, muted, ink } = pen.palette;
    const corner = (x: number, y: number, z = -1): Pixel =>
      project(pen, camera, [x, y, z]).slice(0, 2) as Pixel;
    pen.polygon([corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)], { stroke: muted, alpha: 0.5 });
    pen.line([corner(-1, 1), corner(-1, 1, 1)], { stroke: muted, alpha: 0.5 });

    // The bowl is translucent, so that the path is seen through its near wall.
    for (const { corners, light } of this.#facets(pen, camera)) {
      pen.polygon(corners, { fill: contour, alpha: 0.1 + 0.26 * light });
    }
    for (const { x, y, cost } of this.#rings) {
      const ring = Array.from(x, (value, index) => this.place(pen, camera, [value, y[index], cost]));
      pen.polygon(ring, { stroke: contour, alpha: 0.9 });
    }
    [corner(0, -1), corner(1, 0), corner(-1, 1, 1)].forEach((at, axis) => {
      pen.label(at, axisNames[axis], ink, 5);
    });
  }

  /** The quadrilaterals between neighbouring rings, shaded by how far away they are. */
  #facets(pen: Pen, camera: Camera): { corners: Pixel[]; light: number }[] {
    const count = this.#rings[0].x.length;
    const stride = Math.max(1, Math.round(count / RAYS));
    const at = (ring: number, ray: number): Seen => {
      const rib = this.#rings[ring];
      return project(
        pen,
        camera,
        this.#normalise(rib ? [rib.x[ray % count], rib.y[ray % count], rib.cost] : this.#bottom),
      );
    };
    return this.#rings.flatMap((_, ring) =>
      Array.from({ length: Math.ceil(count / stride) }, (_, index) => {
        const [ray, next] = [index * stride, Math.min((index + 1) * stride, count)];
        const seen = [at(ring - 1, ray), at(ring - 1, next), at(ring, next), at(ring, ray)];
        return {
          corners: seen.map(([x, y]): Pixel => [x, y]),
          light: Math.min(1, Math.max(0, (seen[3][2] + 1) / 2)),
        };
      }),
    );
  }
}

function project({ box }: Pen, { turn, tilt }: Camera, [x, y, z]: Point): Seen {
  const across = x * Math.cos(turn) - y * Math.sin(turn);
  const away = x * Math.sin(turn) + y * Math.cos(turn);
  const up = away * Math.sin(tilt) + z * (HEIGHT / 2) * Math.cos(tilt);
  const scale = Math.min(box.right / 3.1, box.bottom / 2.75);
  return [box.right / 2 + scale * across, box.bottom / 2 - scale * up, away];
}
