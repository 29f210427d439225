/**
 * The first click of a double click may move or remove what it was aimed at. The second must not then act on
 * whatever has come to lie there.
 */

/** A mouse counts its own clicks. Two taps are a double tap within this time and distance. */
const DOUBLE_TAP = { ms: 350, pixels: 20 };

/** Its target is held weakly, or it would keep a removed element alive. */
let last: { time: number; x: number; y: number; target: WeakRef<EventTarget> } | null = null;
let second = false;
let strayed = false;

/** Whether the press that is being handled is the second of a double click or tap. */
export const isSecondClick = (): boolean => second;

/** The control that a press is on, since the icon or the word within one may be replaced. */
const targetOf = (event: Event): EventTarget =>
  event.composedPath().find((node) => node instanceof Element && node.matches("button, label, summary")) ??
  event.composedPath()[0];

function press(event: PointerEvent): void {
  const { timeStamp: time, screenX: x, screenY: y } = event;
  // The site and the element in it both hear of one press.
  if (time === last?.time) return;
  const target = targetOf(event);
  second =
    last !== null &&
    event.pointerType !== "mouse" &&
    time - last.time < DOUBLE_TAP.ms &&
    Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels;
  strayed = target !== last?.target.deref();
  last = { time, x, y, target: new WeakRef(target) };
}

export function watchDoubleClicks(root: HTMLElement): void {
  root.addEventListener("pointerdown", press, true);
  root.addEventListener("mousedown", ({ detail }) => (second ||= detail > 1), true);
  root.addEventListener("keydown", () => (second = false), true);
  root.addEventListener(
    "click",
    (event) => {
      // A click with no count comes from a key, a script or a screen reader.
      if (event.detail === 0) second = false;
      if (!(second && strayed)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}
