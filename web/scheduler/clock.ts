/** Time, as the scheduler sees it. The element passes the browser's, and tests a fake one. */
export interface Clock {
  /** In milliseconds. */
  now(): number;
  /** `callback` is given the time at which its frame was due. */
  requestFrame(callback: (due: number) => void): void;
  /** Returns a function that cancels the timer. */
  setTimer(callback: () => void, ms: number): () => void;
}
