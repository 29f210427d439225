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

  // A chart, a slider or a button that was pressed would otherwise keep the keys for itself.
  const takeFocus = (event: UIEvent): void => {
    const [from] = event.composedPath() as Element[];
    const byKey = event.type === "click" && event.detail === 0;
    if (lab.presenting && !byKey && !from.closest("input[type=text], select, textarea, dialog, .menu"))
      lab.focus();
  };
  // A drag may end with no click, and a tap takes the focus only after its pointer has gone up.
  target.addEventListener("pointerup", takeFocus);
  target.addEventListener("click", takeFocus);
}
