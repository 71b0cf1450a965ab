let controller: AbortController | undefined;

/** Aborted by SIGINT, SIGTERM or SIGHUP, which from the first call on no longer end the process: the work tidies up and throws. */
export function interruptSignal(): AbortSignal {
  if (!controller) {
    controller = new AbortController();
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => controller?.abort());
  }
  return controller.signal;
}

export const wasInterrupted = (): boolean => controller?.signal.aborted ?? false;
