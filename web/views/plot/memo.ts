import { sameKey } from "../../scheduler/task.ts";

/** Keeps the last thing made, for as long as its key is the same. */
export function memo<T>(): (key: readonly unknown[], make: () => T) => T {
  let last: { key: readonly unknown[]; value: T } | null = null;
  return (key, make) => {
    if (!last || !sameKey(key, last.key)) last = { key, value: make() };
    return last.value;
  };
}
