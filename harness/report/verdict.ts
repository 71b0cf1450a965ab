import { plural, someOf } from "../base/text.ts";
import { labelOf } from "../model/inventory.ts";
import type { PinResult, RunResult, Verdict } from "../model/result.ts";
import { waivedItems } from "./inventory.ts";

const metBy = ({ applied }: PinResult, whose: "hermes" | "plugin") =>
  applied.filter(({ owner, covered }) => owner === whose && covered > 0);

function plainStatus(pin: PinResult): string {
  if (pin.status === "failed") return "failed";
  if (pin.host === "synthetic") return pin.counts.inconclusive > 0 ? "inconclusive" : "nothing failed";
  const status = pin.status.replaceAll("-", " ");
  if (pin.status !== "certified-with-limitations") return status;
  const places = [metBy(pin, "plugin").length > 0 && "in the plugin", metBy(pin, "hermes").length > 0 && "in Hermes"];
  return `${status} ${places.filter(Boolean).join(" and ")}`.trimEnd();
}

/**
 * The status, with whose its limitations are and what was waived. A synthetic pin gets words of its own, so that it never
 * reads as certification.
 */
export function statusText(pin: PinResult): string {
  const waived = waivedItems(pin).length;
  return plainStatus(pin) + (waived > 0 ? `, ${plural(waived, "item")} waived` : "");
}

/** Why the run certifies nothing, whatever failed. Empty if nothing stands in the way. */
export const reasonsText = ({ reasons }: PinResult): string =>
  reasons.length > 0 ? `This run cannot certify: ${reasons.join("; ")}.` : "";

/** The verdict that a pin's status is coloured as. */
export function statusTone(pin: PinResult): Verdict {
  if (pin.status === "failed") return "fail";
  if (pin.counts.inconclusive > 0) return "inconclusive";
  if (pin.status === "not-certified") return "skipped";
  return pin.status === "certified" && waivedItems(pin).length === 0 ? "pass" : "limited";
}

/** What a reader needs beside the status: whose the limitations are, whether the author must act, and each waiver. */
export function verdictNotes({ subject }: Pick<RunResult, "subject">, pin: PinResult): string[] {
  const [hermes, own] = [metBy(pin, "hermes").length, metBy(pin, "plugin").map(({ id }) => id)];
  const { shortened = [] } = pin;
  const known = `This Hermes has ${plural(hermes, "known limitation")}`;
  const notes = [
    hermes > 0 && (subject ? `${known} that the plugin met and cannot avoid. Its author need not act.` : `${known}.`),
    own.length > 0 &&
      `The plugin declares ${plural(own.length, "limitation")} of its own, which only its author can lift: ${someOf(own, 4)}.`,
    ...waivedItems(pin).map((item) => `Waived, and so not tested: ${labelOf(item)} (${item.waiver}).`),
    shortened.length > 0 && `Its callbacks are slow, so these ran with fewer events: ${shortened.join(", ")}.`,
  ];
  return notes.filter((note) => note !== false);
}
