import { InputError, messageOf, UnavailableError } from "../errors.ts";
import { processIsolator } from "./process-isolator.ts";
import type { Isolator } from "./runtime.ts";

export type Isolation = "container" | "process";
export type RequestedIsolation = Isolation | "auto";

export interface IsolationOptions {
  /** As the user gave it, `auto` included. */
  isolation: RequestedIsolation;
  baseImage?: string;
}

/** HERMES_CERTIFY_ISOLATION decides in place of `auto`. */
export function requestedIsolation(option: RequestedIsolation): RequestedIsolation {
  const value = (option === "auto" && process.env.HERMES_CERTIFY_ISOLATION) || option;
  if (value === "auto" || value === "container" || value === "process") return value;
  throw new InputError(`HERMES_CERTIFY_ISOLATION: found ${value}; allowed values: auto, container, process`);
}

export async function chooseIsolation(option: RequestedIsolation, notify?: (text: string) => void): Promise<Isolation> {
  const requested = requestedIsolation(option);
  if (requested === "process") return requested;
  try {
    throw new Error("containers are not built yet");
  } catch (error) {
    if (requested === "container") throw new UnavailableError(messageOf(error));
    notify?.("No container engine answered, so plugins run in a local process, which is no security boundary");
    return "process";
  }
}

export async function isolatorFor(options: IsolationOptions): Promise<Isolator> {
  await chooseIsolation(options.isolation);
  return processIsolator;
}
