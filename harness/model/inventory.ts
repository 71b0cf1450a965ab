import picomatch from "picomatch";

/** One thing that a plugin registers or declares. `kind` is its `ctx` method without `register_`. */
export interface Item {
  kind: string;
  name: string;
}

export const labelOf = ({ kind, name }: Item): string => (name ? `${kind}:${name}` : kind);

/** As a contract names an item: by NAME or by KIND:NAME. */
export const isNamed = (item: Item, name: string | undefined): boolean => name === item.name || name === labelOf(item);

/** A pattern is a glob for KIND or for KIND:NAME. */
export const fits = (item: Item, patterns: string[]): boolean =>
  picomatch.isMatch(item.kind, patterns) || picomatch.isMatch(labelOf(item), patterns, { bash: true });

/** What a first look at a plugin on one pin found. Scripts are compiled from it. */
export interface Inventory {
  plugin: string;
  /** Those that Hermes took. `offered` says of a tool whether the model was told of it. */
  items: (Item & { detail: Record<string, unknown>; offered?: boolean })[];
  /** The settings that select the plugin, where its kind must be selected. */
  config: Record<string, unknown>;
}

export const NO_INVENTORY: Inventory = { plugin: "", items: [], config: {} };

/** Hermes may ship the very memory provider that is under test, so a control selects one that does not exist. */
export function controlSettings({ plugin, items, config }: Inventory): Inventory["config"] | undefined {
  const selected = (config.memory as { provider?: unknown } | undefined)?.provider;
  const isOwn = selected === plugin && items.some(({ kind }) => kind === "memory_provider");
  return isOwn ? { memory: { provider: "certify-nobody" } } : undefined;
}

/** Worst first. */
export const ITEM_STATES = ["failed", "refused", "worked", "never-called"] as const;

export interface ItemResult extends Item {
  state: (typeof ITEM_STATES)[number];
  /** For any that did not work: why, if it was tried. */
  reason?: string;
  /** It was reached only by a payload that the harness handed to the dispatcher, and by no flow of Hermes's own. */
  dispatcherOnly?: boolean;
  /** The contract's reason for leaving it uncalled. */
  waiver?: string;
}

/** What one scenario shows of one item. `seen`: it is there, and no more. */
export interface Use extends Item {
  verdict: "worked" | "failed" | "unproven" | "stopped" | "refused" | "seen";
  /** The method, where the item has several. */
  part?: string;
  reason?: string;
  byDispatcher?: boolean;
}
