import type { Readable, Writable } from "node:stream";

/** A place to run workers for one pin: local processes, or containers. */
export interface Sandbox extends AsyncDisposable {
  isolation: "process" | "container";
  /** Starts `python -I DRIVER_DIR/worker.py SCRATCH_DIR [MEMO_FILE]` with an allow-listed environment. */
  startWorker(): Promise<WorkerProcess>;
  /** The folder, as workers see it, that holds the plugin's installed packages. */
  packagesDir: string | undefined;
}

/**
 * One duplex stream carries commands, events, files and the provider's connections, so a worker needs no mount or
 * port. It ends by itself, with all that it started, when `input` closes. Disposal leaves nothing behind.
 */
export interface WorkerProcess extends AsyncDisposable {
  input: Writable;
  output: Readable;
  /** The end of the worker's own stderr, for a message when it dies. */
  diagnostics(): string;
}
