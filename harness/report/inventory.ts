import { groupBy } from "../base/group-by.ts";
import { someOf } from "../base/text.ts";
import { ITEM_STATES, type ItemResult, labelOf } from "../model/inventory.ts";
import type { PinResult } from "../model/result.ts";

export const ITEM_WORDS: Record<ItemResult["state"], string> = {
  worked: "worked",
  failed: "failed",
  refused: "refused by Hermes",
  "never-called": "never called",
};

export const waivedItems = ({ inventory = [] }: PinResult): ItemResult[] =>
  inventory.filter(({ state, waiver }) => state === "never-called" && waiver !== undefined);

/** What qualifies an item's state. Empty for one that simply worked. */
export function itemNote({ state, reason, dispatcherOnly, waiver }: ItemResult): string {
  return [
    reason,
    state === "never-called" && waiver && `waived: ${waiver}`,
    dispatcherOnly && "reached through the dispatcher alone, by no flow of Hermes's own",
  ]
    .filter(Boolean)
    .join("; ");
}

/** The items by state, worst first. */
export function itemsByState({ inventory = [] }: PinResult): [ItemResult["state"], ItemResult[]][] {
  const groups = groupBy(inventory, ({ state }) => state);
  return ITEM_STATES.flatMap((state) => (groups.has(state) ? [[state, groups.get(state) ?? []]] : []));
}

/** One sentence, which names what did not work. Empty where no inventory was taken. */
export function inventoryText(pin: PinResult): string {
  const parts = itemsByState(pin).map(([state, items]) => {
    const names = state === "worked" ? "" : ` (${someOf(items.map(labelOf), 4)})`;
    return `${items.length} ${ITEM_WORDS[state]}${names}`;
  });
  return parts.length > 0 ? `What it offers: ${parts.join(", ")}.` : "";
}
