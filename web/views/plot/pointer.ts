import { type Pixel, pixelsApart } from "./viewport.ts";

/** What a press took hold of. */
export interface Grip {
  readonly cursor?: "grab" | "ew-resize";
  /** A small target, which a finger drags at once. From anywhere else a finger may scroll the page. */
  readonly handle?: boolean;
  /** The pointer went up without having moved. */
  tap?(): void;
  drag?(to: Pixel): void;
  /** The pointer went up after at least one `drag`. */
  drop?(): void;
  /** The drag is over, whether it was dropped or cut short. */
  release?(): void;
}

/** `reach` is how far from a mark, in pixels, the pointer still counts as on it. */
export interface PointerListener {
  /** Asking must change nothing. */
  grab(at: Pixel, reach: number): Grip | null;
  /** Where a mouse is, or a finger rests. Null once it has gone or begun to drag. */
  hover(at: Pixel | null, reach: number): void;
  /** Asked for at each press. If it aborts, the press ends with no tap and no drop. */
  interruption(): AbortSignal;
}

/** In pixels. The coarse one makes a target of 44, the usual least for a finger. */
const REACH = { fine: 10, coarse: 22 };
/** A finger that has rested this long is reading the tooltip or taking hold, and neither tapping nor scrolling. */
const HOLD_MS = 400;

interface Press {
  readonly id: number;
  readonly from: Pixel;
  readonly time: number;
  readonly touch: boolean;
  readonly grip: Grip;
  readonly interruption: AbortSignal;
  moved: boolean;
}

const reachOf = ({ pointerType }: PointerEvent): number =>
  pointerType === "touch" ? REACH.coarse : REACH.fine;
const hasRested = ({ touch, time }: Press, { timeStamp }: Event): boolean =>
  touch && timeStamp - time > HOLD_MS;

/** Turns the pointer on a chart into hovers, taps and drags, by mouse, pen and touch alike, until `signal` aborts. */
export function trackPointer(surface: HTMLElement, signal: AbortSignal, listener: PointerListener): void {
  let press: Press | null = null;

  const release = (): void => {
    const ended = press;
    press = null;
    ended?.interruption.removeEventListener("abort", release);
    if (ended?.moved) ended.grip.release?.();
  };

  /** Measured once for a whole drag, since asking can force a layout. */
  let frame: { left: number; top: number; scale: number } | null = null;
  const locate = ({ clientX, clientY }: PointerEvent): Pixel => {
    if (!press || !frame) {
      const { left, top, width } = surface.getBoundingClientRect();
      // Slide decks scale their content.
      frame = { left, top, scale: surface.offsetWidth / width };
    }
    return [(clientX - frame.left) * frame.scale, (clientY - frame.top) * frame.scale];
  };
  const scrolled = (): void => {
    frame = null;
  };

  const down = (event: PointerEvent): void => {
    const interruption = listener.interruption();
    if (press || event.button !== 0 || interruption.aborted) return;
    const [from, touch] = [locate(event), event.pointerType === "touch"];
    if (touch) listener.hover(from, REACH.coarse);
    const grip = listener.grab(from, reachOf(event));
    if (!grip) return;
    // A tap on a chart is how a phone's keyboard is put away, and must do no more than that.
    const typing = (surface.getRootNode() as ShadowRoot).activeElement?.matches("input[type=text]");
    if (typing && touch) grip.tap = undefined;
    press = { id: event.pointerId, from, time: event.timeStamp, touch, grip, interruption, moved: false };
    interruption.addEventListener("abort", release);
    surface.setPointerCapture(event.pointerId);
  };

  const move = (event: PointerEvent): void => {
    const [at, reach] = [locate(event), reachOf(event)];
    if (!press) {
      surface.style.cursor = listener.grab(at, reach)?.cursor ?? "";
      listener.hover(at, reach);
    } else if (event.pointerId === press.id) {
      const { from, grip, touch, moved } = press;
      if (!moved && pixelsApart(at, from) <= reach / 3) return;
      const upright = Math.abs(at[1] - from[1]) > Math.abs(at[0] - from[0]);
      const scrolling = !moved && upright && touch && !grip.handle && !hasRested(press, event);
      listener.hover(null, reach);
      if (scrolling) release();
      else {
        press.moved = true;
        grip.drag?.(at);
      }
    }
  };

  const up = (event: PointerEvent): void => {
    if (event.pointerId !== press?.id) return;
    const { grip, moved } = press;
    const tapped = !moved && event.type === "pointerup" && (grip.handle || !hasRested(press, event));
    if (moved) grip.drop?.();
    release();
    // The guard in double-click.ts prevents the second of two.
    if (tapped && !event.defaultPrevented) grip.tap?.();
  };

  // Otherwise a finger scrolls the page, as the stylesheet's touch-action allows.
  const holdPageStill = (event: Event): void => {
    const held = press && (press.grip.handle || press.moved || hasRested(press, event));
    if (held && event.cancelable) event.preventDefault();
  };

  surface.addEventListener("pointerdown", down, { signal });
  surface.addEventListener("pointermove", move, { signal });
  surface.addEventListener("pointerup", up, { signal });
  surface.addEventListener("pointercancel", up, { signal });
  surface.addEventListener("pointerleave", () => listener.hover(null, 0), { signal });
  for (const type of ["touchstart", "touchmove", "contextmenu"])
    surface.addEventListener(type, holdPageStill, { signal, passive: false });
  addEventListener("scroll", scrolled, { signal, capture: true });
  signal.addEventListener("abort", release);
}

/** The direction of an arrow key, with y up; null for any other key. */
export function arrowOf({ key }: KeyboardEvent): readonly [number, number] | null {
  const arrows: Record<string, readonly [number, number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
  };
  return arrows[key] ?? null;
}
