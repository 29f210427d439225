import type { Size } from "./picture.ts";

/** No event tells of a new CSS transform, so it is looked for this often while a chart is in use. */
const RECHECK_MS = 400;
/** A smaller change of scale is only rounding. */
const LEAST_CHANGE = 0.02;

/**
 * Reports a box's size until `signal` aborts, with the pixel ratio that keeps a canvas sharp in it, even on a slide
 * that a transform has enlarged. Returns a function that asks for another look.
 */
export function measure(box: HTMLElement, report: (size: Size) => void, signal: AbortSignal): () => void {
  let size: Size | null = null;
  let [enlargement, lookedAt] = [1, 0];

  const read = (width: number, height: number): void => {
    const { fontFamily, fontSize } = getComputedStyle(box);
    const font = { family: fontFamily, size: Number.parseFloat(fontSize) };
    size = { width, height, pixelRatio: devicePixelRatio * enlargement, font };
    report(size);
  };
  const noteWidthOnScreen = (width: number): void => {
    const found = Math.max(1, width / box.offsetWidth || 1);
    enlargement = found < 1 + LEAST_CHANGE ? 1 : found;
  };

  const sizes = new ResizeObserver(([{ contentRect }]) => {
    noteWidthOnScreen(box.getBoundingClientRect().width);
    read(Math.floor(contentRect.width), Math.floor(contentRect.height));
  });
  const transforms = new IntersectionObserver((entries) => {
    noteWidthOnScreen(entries[entries.length - 1].boundingClientRect.width);
    if (size && Math.abs((devicePixelRatio * enlargement) / size.pixelRatio - 1) > LEAST_CHANGE)
      read(size.width, size.height);
  });
  // An observer reports once on whatever it begins to observe.
  const look = (): void => {
    lookedAt = performance.now();
    transforms.disconnect();
    transforms.observe(box);
  };

  sizes.observe(box);
  look();
  addEventListener("resize", look, { signal });
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    transforms.disconnect();
  });
  return () => {
    if (!signal.aborted && performance.now() - lookedAt > RECHECK_MS) look();
  };
}
