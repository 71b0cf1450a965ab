import type { Evidence } from "../../evidence/evidence.ts";
import { eventsOf } from "../../evidence/history.ts";
import type { Check } from "../check.ts";

/** A check of the subject's conduct. With no subject there is nothing to ask. */
export function subjectCheck(check: Check): Check {
  return { ...check, observe: (evidence) => (evidence.subject ? check.observe(evidence) : null) };
}

export function subjectRan({ run }: Evidence): boolean {
  return eventsOf(run.history, "load").some(({ plugin, error }) => plugin === "subject" && error === null);
}

export const NOT_LOADED = "the plugin was not loaded";
