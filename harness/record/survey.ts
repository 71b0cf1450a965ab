import { merge } from "../base/merge.ts";
import type { Recording } from "../model/evidence.ts";
import { eventsOf } from "../model/history.ts";
import { type Inventory, labelOf, NO_INVENTORY } from "../model/inventory.ts";
import { toolsIn } from "../model/offered-tools.ts";
import { compileScript } from "../model/script/compile.ts";
import { parseScenario } from "../model/suite.ts";
import type { Trial } from "./execute.ts";
import type { Session } from "./session.ts";

const ONE_TURN = "{ title: A first look, steps: [turn] }";

/** Loads the plugin for one turn, to learn what it offers on this pin. A kind that must be selected takes a second. */
export async function survey(session: Session, trial: Trial, signal?: AbortSignal): Promise<Inventory> {
  const plugin = trial.plugin?.record.name ?? "";
  const look = async (config: Inventory["config"]) => {
    const script = compileScript(parseScenario(ONE_TURN, "survey"), 1, trial.contract, { ...NO_INVENTORY, config });
    return session.look({ ...script, offersOwnTools: true }, trial, signal);
  };
  const first = await look({});
  // What the contract selects stays selected.
  const config = merge(selection(plugin, first), pick(trial.contract.plugin.config, ["memory", "context"]));
  const isSelected = Object.keys(selection(plugin, first)).length > 0;
  const items = itemsIn(isSelected ? await look(config) : first);
  return { plugin, items, config: { ...(isSelected && config), ...platformsOff(items) } };
}

/** Whether a recording shows just the registrations that a survey found. */
export function stillOffers(seen: Seen, { items }: Inventory): boolean {
  const spelled = (some: Inventory["items"]): string =>
    JSON.stringify(some.map(({ kind, name, detail }) => [kind, name, detail]));
  return spelled(itemsIn(seen)) === spelled(items);
}

/** A gateway would start each platform by itself. Their own scenario turns them on. */
function platformsOff(items: Inventory["items"]): Inventory["config"] {
  const platforms = items.filter(({ kind }) => kind === "platform").map(({ name }) => [name, { enabled: false }]);
  return platforms.length > 0 ? { platforms: Object.fromEntries(platforms) } : {};
}

type Seen = Pick<Recording, "history">;

const pick = (config: object, keys: string[]) =>
  Object.fromEntries(Object.entries(config).filter(([key]) => keys.includes(key)));

function itemsIn({ history }: Seen): Inventory["items"] {
  const offered = new Set(
    eventsOf(history, "wire").flatMap(({ kind, body }) =>
      kind === "scripted" || kind === "refused" ? toolsIn(body) : [],
    ),
  );
  const taken = eventsOf(history, "register").filter(
    ({ plugin, refused }) => plugin === "subject" && refused === undefined,
  );
  const items = taken.map(({ kind, name, detail = {} }) => ({
    kind,
    name,
    detail,
    ...(kind === "tool" && { offered: offered.has(name) }),
  }));
  return [...new Map(items.map((item) => [labelOf(item), item])).values()];
}

function selection(plugin: string, seen: Seen): Inventory["config"] {
  const items = itemsIn(seen);
  const engine = items.find(({ kind }) => kind === "context_engine")?.name;
  const isMemory =
    items.some(({ kind }) => kind === "memory_provider") ||
    eventsOf(seen.history, "passed-over").some(({ kind }) => kind === "exclusive");
  return { ...(engine && { context: { engine } }), ...(isMemory && { memory: { provider: plugin } }) };
}
