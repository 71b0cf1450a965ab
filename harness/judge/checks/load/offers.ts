import picomatch from "picomatch";
import { groupBy } from "../../../base/group-by.ts";
import type { Evidence } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { type Item, isNamed, labelOf } from "../../../model/inventory.ts";
import { type Check, judged } from "../check.ts";
import { registrationsOf } from "../views.ts";

export const acceptedCheck: Check = {
  id: "load.accepted",
  needs: ["working-storage"],
  proves: "Hermes takes everything that the plugin registers.",
  remedy: "Hermes only logs this, and goes on without it. Fix what its reason names.",
  observe({ run }) {
    const offered = registrationsOf(run).filter(
      ({ kind, refused }) => refused || (kind !== "hook" && kind !== "middleware"),
    );
    if (offered.length === 0) return null;
    const refused = groupBy(
      offered.filter(({ refused }) => refused),
      labelOf,
    );
    const gaps = [...refused].map(
      ([on, [{ name, kind, refused, seq }]]): Gap => ({
        on,
        id: name || kind,
        blame: "plugin",
        seen: `Hermes refused it: ${refused}`,
        events: [seq],
      }),
    );
    return judged(
      "Hermes took every registration",
      offered.map((item) => ({ on: labelOf(item) })),
      gaps,
    );
  },
};

/** What the manifest provides, less what the contract says is left out on this pin. Empty if it did not load. */
export function declaredItems({ subject, contract, pin, run }: Evidence): (Item & { isRegistered: boolean })[] {
  const registered = registrationsOf(run);
  // One that has a loader of its own offers its parts only to a session.
  const isEarly = eventsOf(run.history, "passed-over").length > 0 && eventsOf(run.history, "turn-start").length === 0;
  if (isEarly || !eventsOf(run.history, "load").some(({ plugin, error }) => plugin === "subject" && error === null))
    return [];
  const names = [pin.name, pin.declaredAs ?? pin.name];
  const isLeftOut = (item: Item): boolean =>
    Object.entries(contract.left_out ?? {}).some(
      ([name, pins]) => isNamed(item, name) && names.some((one) => picomatch.isMatch(one, pins, { bash: true })),
    );
  // Manifests have words of their own for the kinds beyond these two.
  const isIt = (item: Item, other: Item): boolean =>
    other.name === item.name.replace(/^\//, "") && (other.kind === item.kind || !["hook", "tool"].includes(item.kind));
  return (subject?.declared ?? [])
    .filter((item) => !isLeftOut(item))
    .map((item) => ({ ...item, isRegistered: registered.some((other) => isIt(item, other)) }));
}

export const declaredCheck: Check = {
  id: "load.declared",
  needs: ["working-storage"],
  proves: "The plugin registers all that its manifest says it provides.",
  remedy: "Register it, or take it out of the manifest. If this pin is meant to do without it, say so in the contract.",
  observe(evidence) {
    const declared = declaredItems(evidence);
    if (declared.length === 0) return null;
    const pin = evidence.pin.declaredAs ?? evidence.pin.name;
    const gaps = declared
      .filter(({ isRegistered }) => !isRegistered)
      .map(
        (item): Gap => ({
          on: labelOf(item),
          id: item.name,
          blame: "plugin",
          seen: `the manifest provides the ${item.kind} ${item.name}, which is never registered`,
          declare: { left_out: { [item.name]: [pin] } },
        }),
      );
    return judged(
      "all that is declared is registered",
      declared.map((item) => ({ on: labelOf(item) })),
      gaps,
    );
  },
};
