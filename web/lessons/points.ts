/** The lessons' data. All of it is made up, or is the classic tutorials' own toy data. */
import { makeData } from "../scene/data.ts";
import { generate } from "../scene/generate.ts";
import { finish } from "../solver/job.ts";

export const tutorialPoints = makeData({
  x: [1.0, 1.7, 2.0, 2.5, 3.0, 3.2, 1.3, 2.6, 2.4, 2.3],
  y: [250, 300, 480, 430, 630, 730, 400, 550, 600, 450],
  labels: ["size (1,000 sq ft)", "price ($1,000)"],
});

export const housePrices = makeData({
  x: [150, 200, 250, 300, 350, 400, 600],
  y: [6450, 7450, 8450, 9450, 11450, 15450, 18450],
  labels: ["area (sq ft)", "price ($)"],
});

export const noisyLine = finish(generate({ shape: "line", count: 64, noise: 3, seed: 4 }));

/** Close to y = 1 + 2x, but for one point. */
export const oneOutlier = makeData({
  x: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
  y: [3.3, 4.6, 7.4, 8.7, 11.2, 13.5, 14.6, 17.1, 19.4, 2, 22.8],
});

/** A gentle arch with noise. Every point that is held out lies between two that are not. */
export const arch = makeData({
  x: [0, 1.6, 2.8, 4.2, 5.6, 7, 8.3, 10, 0.6, 2.2, 4.9, 7.6, 9.4],
  y: [2.3, 4.2, 7.4, 7.1, 8.9, 6.7, 6.5, 2.8, 3.2, 6.1, 8.1, 6.7, 4.1],
  heldOut: [8, 9, 10, 11, 12],
});

export const flats = makeData({
  x: [
    [42, 55, 61, 68, 74, 80, 88, 95, 103, 112, 120, 135],
    [1, 2, 2, 2, 3, 2, 3, 3, 4, 3, 4, 5],
    [30, 8, 22, 3, 35, 15, 27, 5, 18, 32, 10, 20],
  ],
  y: [118, 197, 183, 243, 203, 251, 256, 319, 319, 308, 381, 408],
  labels: ["area (m²)", "rooms", "age (years)", "price ($1,000)"],
});
