/** Edits to single points. A row's values are its features, then y. */
import { bisectLeft } from "d3-array";
import { checkSize } from "../solver/columns.ts";
import { columnsOf } from "./data.ts";
import type { Data } from "./scene.ts";

function mapColumns(data: Data, change: (column: Float64Array, index: number) => Float64Array): Data {
  const columns = columnsOf(data).map(change);
  return { ...data, x: columns.slice(0, -1), y: columns[columns.length - 1] };
}

export const pointAt = (data: Data, row: number): number[] => columnsOf(data).map((column) => column[row]);

export function addPoint(data: Data, values: readonly number[]): Data {
  checkSize(data.y.length + 1, data.x.length);
  return mapColumns(data, (column, index) => {
    const longer = new Float64Array(column.length + 1);
    longer.set(column);
    longer[column.length] = values[index];
    return longer;
  });
}

export function movePoint(data: Data, row: number, values: readonly number[]): Data {
  return mapColumns(data, (column, index) =>
    Object.is(column[row], values[index]) ? column : column.slice().fill(values[index], row, row + 1),
  );
}

export function removePoint(data: Data, row: number): Data {
  const heldOut = data.heldOut.filter((held) => held !== row).map((held) => (held > row ? held - 1 : held));
  return mapColumns({ ...data, heldOut }, (column) => {
    const shorter = column.slice(0, -1);
    shorter.set(column.subarray(row + 1), row);
    return shorter;
  });
}

export const clearPoints = (data: Data): Data =>
  mapColumns({ ...data, heldOut: [] }, () => new Float64Array());

export const isHeldOut = ({ heldOut }: Data, row: number): boolean =>
  heldOut[bisectLeft(heldOut, row)] === row;

export function toggleHeldOut(data: Data, row: number): Data {
  const others = data.heldOut.filter((held) => held !== row);
  const heldOut = others.length < data.heldOut.length ? others : [...others, row].sort((a, b) => a - b);
  return { ...data, heldOut };
}
