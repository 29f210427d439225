import { distance, type Pixel } from "./pen.ts";

/** What a press took hold of. */
export interface Grip {
  /** A handle: the page must not scroll under a finger that is on it. */
  readonly cursor?: "grab";
  /** The pointer went up without having moved. */
  tap?(): void;
  drag?(to: Pixel): void;
  /** The pointer went up after at least one `drag`. */
  drop?(): void;
  /** The drag is over, whether it was dropped or cut short. */
  release?(): void;
}

/** `reach` is how far from a mark, in pixels, a press still counts as on it. Asking must change nothing. */
export type Grab = (at: Pixel, reach: number) => Grip | null;

/** In pixels. The coarse one makes a target of 44, the usual least for a finger. */
const REACH = { fine: 10, coarse: 22 };

interface Press {
  readonly id: number;
  readonly from: Pixel;
  readonly grip: Grip;
  /** How far the pointer may slip before a tap becomes a drag. */
  readonly slack: number;
  readonly interruption: AbortSignal;
  moved: boolean;
}

/**
 * Turns presses on a chart into taps and drags, by mouse, pen and touch alike, until `signal` aborts.
 * Each press asks for an `interruption`. If that aborts, the press ends with no tap and no drop.
 */
export function trackPointer(
  surface: HTMLElement,
  grab: Grab,
  interruption: () => AbortSignal,
  signal: AbortSignal,
): void {
  let press: Press | null = null;

  const release = (): void => {
    const ended = press;
    press = null;
    ended?.interruption.removeEventListener("abort", release);
    if (ended?.moved) ended.grip.release?.();
  };

  const locate = ({ clientX, clientY }: PointerEvent): Pixel => {
    const { left, top, width } = surface.getBoundingClientRect();
    // Slide decks scale their content.
    const scale = surface.offsetWidth / width;
    return [(clientX - left) * scale, (clientY - top) * scale];
  };

  const down = (event: PointerEvent): void => {
    if (press || event.button !== 0 || interruption().aborted) return;
    const reach = event.pointerType === "touch" ? REACH.coarse : REACH.fine;
    const from = locate(event);
    const grip = grab(from, reach);
    if (!grip) return;
    // A tap on a chart is how a phone's keyboard is put away, and must do no more than that.
    const typing = (surface.getRootNode() as ShadowRoot).activeElement?.matches("input[type=text]");
    if (typing && event.pointerType === "touch") grip.tap = undefined;
    press = { id: event.pointerId, from, grip, slack: reach / 3, interruption: interruption(), moved: false };
    press.interruption.addEventListener("abort", release);
    surface.setPointerCapture(event.pointerId);
  };

  const move = (event: PointerEvent): void => {
    const at = locate(event);
    if (!press) {
      surface.style.cursor = grab(at, REACH.fine)?.cursor ?? "";
    } else if (event.pointerId === press.id) {
      const { from, grip, slack, moved } = press;
      if (!moved && distance(at, from) <= slack) return;
      const upright = Math.abs(at[1] - from[1]) > Math.abs(at[0] - from[0]);
      const scrolling = !moved && upright && event.pointerType === "touch" && !grip.cursor;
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
    if (moved) grip.drop?.();
    release();
    // The guard in double-click.ts prevents the second of two.
    if (!moved && event.type === "pointerup" && !event.defaultPrevented) grip.tap?.();
  };

  // A finger anywhere but on a handle scrolls the page, as the stylesheet's touch-action allows.
  const holdPageStill = (event: TouchEvent): void => {
    if (press?.grip.cursor && event.cancelable) event.preventDefault();
  };

  surface.addEventListener("pointerdown", down, { signal });
  surface.addEventListener("pointermove", move, { signal });
  surface.addEventListener("pointerup", up, { signal });
  surface.addEventListener("pointercancel", up, { signal });
  surface.addEventListener("touchstart", holdPageStill, { signal, passive: false });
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
