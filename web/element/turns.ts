/** Views draw in turn. Where the budget allows, all draw in one frame; where not, the least urgent wait for a later one. */
import type { Urgency } from "../views/lab.ts";
import { left, spend } from "./budget.ts";
import { requestFrame, wake } from "./frame-loop.ts";

/** How many frames each kind of drawing gives way for. Digits cannot be read at 60 frames a second anyway. */
const PATIENCE: Record<Urgency, number> = { now: -Infinity, marks: 0, words: 4 };
/** Whatever is this many frames overdue is drawn, budget or not, but only one such in a frame. */
const MOST_OVERDUE = 8;
/** A page that is out of sight gets no frames, and so has none to drop. */
const NO_FRAMES_MS = 250;

/** Each drawing that is waiting, with the frame at which it is due. */
const waiting = new Map<() => void, number>();
let frames = 0;
let mayOverspend = true;
let queued = false;
let outOfSight = 0;

export function inTurn(draw: () => void, urgency: Urgency): void {
  waiting.set(draw, Math.min(waiting.get(draw) ?? Infinity, frames + PATIENCE[urgency]));
  serveSoon();
}

/** After the other views have asked too. */
function serveSoon(): void {
  if (!queued) queueMicrotask(serve);
  queued = true;
}

function nextFrame(): boolean {
  frames++;
  mayOverspend = true;
  // One hop later, which is when the views that this frame has changed will have asked.
  queueMicrotask(serveSoon);
  return false;
}

function serve(): void {
  queued = false;
  clearTimeout(outOfSight);
  requestFrame();
  for (const [draw, due] of [...waiting].sort((a, b) => a[1] - b[1] || 0)) {
    if (left.drawing <= 0 && due > -Infinity) {
      if (!mayOverspend || frames < due + MOST_OVERDUE) break;
      mayOverspend = false;
    }
    waiting.delete(draw);
    try {
      spend("drawing", draw);
    } catch (error) {
      reportError(error);
    }
  }
  if (waiting.size === 0) return;
  wake(nextFrame);
  outOfSight = window.setTimeout(() => {
    left.drawing = Infinity;
    serve();
  }, NO_FRAMES_MS);
}
