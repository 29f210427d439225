/** While presenting, Space and the arrows drive playback, as do the keys that a clicker sends. */
import type { LessonView } from "../views/status/lesson-view.ts";
import type { LabElement } from "./lab-element.ts";

const FORWARD = ["ArrowRight", "ArrowDown", "PageDown"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp"];

/** Returns whether the key was used. Going forward from a lesson's end shows its answer, and then leaves the lesson. */
function drive(lab: LabElement, { key, repeat }: KeyboardEvent): boolean {
  const { step } = lab.scene.view;
  const { forSite } = lab;
  if (FORWARD.includes(key) && forSite.atEnd()) {
    const lesson = lab.renderRoot.querySelector<LessonView>("downhill-lesson");
    // A key that is held down to run through the steps must stop there.
    if (lesson && !repeat && !lesson.tell()) forSite.onLessonOver();
  } else if (FORWARD.includes(key)) lab.seek(step + 1);
  else if (BACK.includes(key)) lab.seek(Math.max(0, step - 1));
  else if (key === "Home" || key === "End") lab.seek(key === "Home" ? 0 : Infinity);
  else if (key !== " ") return false;
  else if (forSite.playing()) lab.pause();
  else lab.play();
  return true;
}

/** An element listens within itself, and the site on its whole page. */
export function listenForPresenter(target: HTMLElement, lab: LabElement): void {
  target.addEventListener("keydown", (event) => {
    if (!lab.presenting || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const [from] = event.composedPath() as Element[];
    if (from.closest(`input, select, textarea, dialog${event.key === " " ? ", button" : ""}`)) return;
    if (drive(lab, event)) event.preventDefault();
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
