/** The cost over an area, as a mesh in three dimensions. */
import { color } from "chart.js/helpers";
import { greatest, range } from "d3-array";
import type { Palette } from "../palette.ts";
import { type Area, clamp, extent, middle, span } from "../plot/interval.ts";
import type { Pen, Pixel } from "../plot/pen.ts";

export interface Camera {
  /** About the upright axis, in radians. */
  readonly turn: number;
  /** From level (0) to straight down (π/2). */
  readonly tilt: number;
}

/** Points of the mesh along each side. */
export const MESH = 15;
/** Against a floor of side 2. */
const HEIGHT = 1.25;
/** Enough for the shading to look smooth. */
const SHADES = 16;

/** A place in the mesh's own box: x and y from −1 to 1, and z from 0 to 1. */
type Point = readonly [x: number, y: number, z: number];

export class Bowl {
  readonly #area: Area;
  readonly #lowest: number;
  readonly #depth: number;
  readonly #mesh: Point[];

  /** `costs` has a row of MESH values for each of MESH values of y. */
  constructor(area: Area, costs: Float64Array, lowest: number) {
    this.#area = area;
    this.#lowest = lowest;
    this.#depth = (extent(costs)?.[1] ?? lowest) - lowest || 1;
    const side = (index: number): number => (2 * index) / (MESH - 1) - 1;
    this.#mesh = Array.from(costs, (cost, at) => [
      side(at % MESH),
      side(Math.floor(at / MESH)),
      (cost - lowest) / this.#depth,
    ]);
  }

  place(pen: Pen, camera: Camera, [x, y, cost]: readonly number[]): Pixel {
    const { x: across, y: along } = this.#area;
    const point: Point = [
      (2 * (x - middle(across))) / span(across),
      (2 * (y - middle(along))) / span(along),
      (cost - this.#lowest) / this.#depth,
    ];
    return project(pen, camera, point);
  }

  draw(pen: Pen, camera: Camera, axisNames: readonly string[]): void {
    const { muted, ink } = pen.palette;
    const shades = shadesOf(pen);
    const at = (point: Point): Pixel => project(pen, camera, point);
    const floor: Point[] = [
      [-1, -1, 0],
      [1, -1, 0],
      [1, 1, 0],
      [-1, 1, 0],
    ];
    const [x, y] = greatest(floor, (corner) => distanceOf(camera, corner)) as Point;
    pen.polygon(floor.map(at), { stroke: muted, alpha: 0.5 });
    pen.line([at([x, y, 0]), at([x, y, 1])], { stroke: muted, alpha: 0.5 });

    const mesh = this.#mesh;
    const pixels = mesh.map(at);
    const distances = mesh.map((point) => distanceOf(camera, point));
    const corners = range(MESH * (MESH - 1)).filter((corner) => corner % MESH < MESH - 1);
    // From the back to the front, so that near walls hide far ones. Lower is darker, as on the landscape.
    for (const corner of corners.sort((a, b) => distances[b] - distances[a])) {
      const facet = [corner, corner + 1, corner + MESH + 1, corner + MESH];
      const height = facet.reduce((sum, index) => sum + mesh[index][2], 0) / 4;
      const fill = shades[Math.round((SHADES - 1) * Math.sqrt(clamp(height, [0, 1])))];
      pen.polygon(
        facet.map((index) => pixels[index]),
        { fill },
      );
    }

    // The names go on the near edges of the floor, and at the top of its far corner.
    const places: Point[] = [
      [0, -1.15 * y, 0],
      [-1.15 * x, 0, 0],
      [x, y, 1],
    ];
    for (const [axis, point] of places.entries()) pen.label(at(point), axisNames[axis], ink, 4);
  }
}

const mixed = new WeakMap<Palette, string[]>();

/** Opaque, from the lowest to the highest. They are mixed once, not in every frame. */
function shadesOf({ palette }: Pen): string[] {
  const mix = (share: number): string =>
    color(palette.contour).mix(color(palette.surface), share).rgbString() as string;
  const shades = mixed.get(palette) ?? range(SHADES).map((level) => mix(0.85 - 0.035 * level));
  mixed.set(palette, shades);
  return shades;
}

const distanceOf = ({ turn }: Camera, [x, y]: Point): number => x * Math.sin(turn) + y * Math.cos(turn);

function project({ box }: Pen, camera: Camera, point: Point): Pixel {
  const { turn, tilt } = camera;
  const [x, y, z] = point;
  const across = x * Math.cos(turn) - y * Math.sin(turn);
  const up = distanceOf(camera, point) * Math.sin(tilt) + (z - 0.5) * HEIGHT * Math.cos(tilt);
  // The box's diagonal fits however it is turned.
  const tallest = 2 * Math.SQRT2 * Math.sin(tilt) + HEIGHT * Math.cos(tilt);
  const scale = Math.min(box.right / 3, box.bottom / tallest);
  return [box.right / 2 + scale * across, box.bottom / 2 - scale * up];
}
