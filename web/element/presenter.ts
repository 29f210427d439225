/** While presenting, Space and the arrows drive playback, as do the keys that a clicker sends. */
import type { LabElement } from "./lab-element.ts";

/** Returns whether the key was used. */
function drive(lab: LabElement, key: string): boolean {
  const { step } = lab.scene.view;
  const places: Record<string, number> = {
    ...{ ArrowRight: step + 1, ArrowDown: step + 1, PageDown: step + 1, End: Infinity },
    ...{ ArrowLeft: step - 1, ArrowUp: step - 1, PageUp: step - 1, Home: 0 },
  };
  if (key in places) lab.seek(Math.max(0, places[key]));
  else if (key !== " ") return false;
  else if (lab.forSite.playing()) lab.pause();
  else lab.play();
  return true;
}

/** An element listens within itself, and the site on its whole page. */
export function listenForPresenter(target: HTMLElement, lab: LabElement): void {
  target.addEventListener("keydown", (event) => {
    if (!lab.presenting || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const [from] = event.composedPath() as Element[];
    if (from.closest(`input, select, textarea, dialog${event.key === " " ? ", button" : ""}`)) return;
    if (drive(lab, event.key)) event.preventDefault();
  });

  // A chart, a slider or a button that was clicked would otherwise keep the keys for itself.
  target.addEventListener("click", (event) => {
    const [from] = event.composedPath() as Element[];
    if (
      !lab.presenting ||
      event.detail === 0 ||
      from.closest("input[type=text], select, textarea, dialog, .menu")
    )
      return;
    lab.focus();
  });
}
