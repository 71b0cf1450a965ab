import { distinct } from "../../base/group-by.ts";
import { plural } from "../../base/text.ts";
import type { CallKind } from "./clues.ts";
import type { Peers } from "./peers.ts";
import { TRAITS, type TraitName } from "./traits.ts";

/** A longer list of values describes the failures, and explains nothing. */
const MAX_VALUES = 3;
const MAX_HOOKS = 2;

interface Condition {
  name: TraitName;
  values: string[];
}

const total = (kinds: CallKind[]): number => kinds.reduce((sum, { count }) => sum + count, 0);

/** The traits that every failing call has, those with one value first. */
function sharedBy(failed: CallKind[]): Condition[] {
  const shared = (Object.keys(TRAITS) as TraitName[]).flatMap((name) => {
    const values = distinct(failed.map(({ traits }) => traits[name] ?? "")).sort();
    const few = values.length === 1 || (values.length <= MAX_VALUES && values.length < total(failed));
    return few && !values.includes("") ? { name, values } : [];
  });
  return shared.sort((a, b) => Number(a.values.length > 1) - Number(b.values.length > 1));
}

/** What the failing calls have in common and the others lack, with counts that let the reader weigh it. */
export function patternOf({ failed, others }: Peers): string | undefined {
  if (failed.length === 0) return undefined;
  const [failures, rest] = [total(failed), total(others)];
  const hooks = distinct(failed.map(({ hook }) => hook)).sort();
  const noun = hooks.length > MAX_HOOKS ? "call" : `${hooks.join(" and ")} call`;
  const share = (alike: number) => `${failures} of ${plural(failures + alike, noun)}`;
  const unexplained = failures > 1 ? share(rest) : undefined;
  if (rest === 0) return unexplained;

  const shared = sharedBy(failed);
  const pairs = shared.flatMap((first, index) => shared.slice(index + 1).map((second) => [first, second]));
  const [best] = [...shared.map((one) => [one]), ...pairs]
    .map((conditions) => ({
      conditions,
      alike: total(
        others.filter(({ traits }) => conditions.every(({ name, values }) => values.includes(traits[name] ?? ""))),
      ),
    }))
    .sort((a, b) => a.alike - b.alike);
  // A trait that half the calls with it survive is no explanation.
  if (!best || best.alike >= failures || best.alike === rest) return unexplained;
  const words = best.conditions.map(({ name, values }) => TRAITS[name](values.join(" or "))).join(" ");
  const unlike = rest - best.alike;
  return `${share(best.alike)} ${words}, and ${unlike === 1 ? "not the other one" : `none of the ${unlike} others`}`;
}
