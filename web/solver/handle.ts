import { DownhillError } from "./error.ts";
import type { Job } from "./job.ts";

interface Native {
  delete(): void;
}

const forgotten = new FinalizationRegistry<Native>((native) => native.delete());

/** Owns a C++ object, and frees it when disposed or collected, whichever comes first. */
export class Handle<T extends Native> {
  #native: T | undefined;

  constructor(native: T) {
    this.#native = native;
    forgotten.register(this, native, this);
  }

  get native(): T {
    if (!this.#native) throw new DownhillError({ code: "disposed" });
    return this.#native;
  }

  dispose(): void {
    forgotten.unregister(this);
    this.#native?.delete();
    this.#native = undefined;
  }

  /** Runs a C++ job that refers to this object. It is refused from the moment that the object is disposed. */
  *run<R>(start: (native: T) => NativeJob<R>): Job<R> {
    const job = new Handle(start(this.native));
    try {
      while (!(this.native && job.native.resume())) yield job.native.progress();
      return job.native.finish();
    } finally {
      job.dispose();
    }
  }
}

interface NativeJob<R> extends Native {
  resume(): boolean;
  progress(): number;
  finish(): R;
}
