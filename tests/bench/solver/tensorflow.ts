import "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";

await tf.setBackend("wasm");

/** The gradient is written out, which is faster than having it differentiated. The arithmetic is 32-bit. */
export function tensorflowBatch(x: Float64Array, y: Float64Array, rate: number, steps: number): number[] {
  return tf.tidy(() => {
    const xs = tf.tensor1d(Float32Array.from(x));
    const ys = tf.tensor1d(Float32Array.from(y));
    let b = 0;
    let w = 0;
    for (let step = 0; step < steps; step++) {
      tf.tidy(() => {
        const r = tf.sub(tf.add(tf.mul(xs, w), b), ys);
        b -= rate * tf.mean(r).dataSync()[0];
        w -= rate * tf.mean(tf.mul(r, xs)).dataSync()[0];
      });
    }
    return [b, w];
  });
}
