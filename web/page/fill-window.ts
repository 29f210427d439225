import type { LabElement } from "../element/lab-element.ts";

/** Tells the stylesheet how much of the window is taken above the charts, by a lesson or a sentence that has wrapped. */
export function fillWindow(lab: LabElement): void {
  const measure = (): void => {
    const top = lab.forSite.chartsTop();
    if (top !== null) document.body.style.setProperty("--above", `${Math.round(top)}px`);
  };
  // In the next frame, since the answer changes the size that is being watched.
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(document.body);
}
