/**
 * The first click of a double click may move or remove what it was aimed at. The second must not then act on
 * whatever has come to lie there. So it counts only on the same control as the first, and never on one of class "once".
 */

/** A mouse counts its own clicks. Two taps are a double tap within this time and distance. */
const DOUBLE_TAP = { ms: 350, pixels: 20 };

/** Its target is held weakly, or it would keep a removed element alive. */
let last: { time: number; x: number; y: number; target: WeakRef<EventTarget> } | null = null;
/** The press being handled is the second of a double click or tap. */
let second = false;
let mayRepeat = false;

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
  mayRepeat = target === last?.target.deref() && !(target instanceof Element && target.closest(".once"));
  last = { time, x, y, target: new WeakRef(target) };
}

function refuse(event: Event): boolean {
  const refused = second && !mayRepeat;
  if (refused) event.preventDefault();
  return refused;
}

export function watchDoubleClicks(root: HTMLElement): void {
  root.addEventListener("pointerdown", press, true);
  root.addEventListener("mousedown", ({ detail }) => (second ||= detail > 1), true);
  // Charts act on this event, since they get no click from a finger that holds the page still.
  root.addEventListener("pointerup", refuse, true);
  root.addEventListener(
    "click",
    (event) => {
      // A click with no count comes from a key, a script or a screen reader.
      if (event.detail === 0) second = false;
      if (refuse(event)) event.stopPropagation();
    },
    true,
  );
}
