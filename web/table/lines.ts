import { bisectRight } from "d3-array";
import type { Job } from "../solver/job.ts";
import { countLines } from "./text.ts";

/** A text as it was written, for the few lines that need a closer look or are to be shown. */
export class Lines {
  private split = { piece: -1, lines: [""] };

  private constructor(
    readonly pieces: string[],
    /** How many lines come before each piece, and then how many there are in all. */
    private readonly before: number[],
  ) {}

  static *of(pieces: string[]): Job<Lines> {
    const before = [0];
    for (const [at, piece] of pieces.entries()) {
      before.push(before[at] + countLines(piece));
      yield at / pieces.length;
    }
    return new Lines(pieces, before);
  }

  get count(): number {
    return this.before[this.pieces.length];
  }

  /** Lines are counted from 1. */
  at(line: number): string {
    const piece = bisectRight(this.before, line - 1) - 1;
    if (piece !== this.split.piece) this.split = { piece, lines: this.pieces[piece]?.split("\n") ?? [] };
    return this.split.lines[line - 1 - this.before[piece]] ?? "";
  }
}
