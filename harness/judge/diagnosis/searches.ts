import type { Evidence } from "../../model/evidence.ts";
import type { Gap } from "../../model/gap.ts";
import { growingTables } from "../../model/growth.ts";
import { eventsOf } from "../../model/history.ts";
import { mappingsOf } from "../checks/views.ts";
import type { Behind } from "./behind.ts";
import type { Search } from "./mentions.ts";

const JUDGES_FIELDS = /^(claims\.|reconcile\.ledger$)/;

const literal = (text: string): string => text.replace(/[^\w\s]/g, "\\$&");
const named = (...patterns: string[]): Search => ({ kind: "named", patterns });

function fieldSearch(path: string | undefined, { setOnly = false } = {}): Search | undefined {
  const field = path?.split(".").at(-1);
  if (!field || !/^\w+$/.test(field)) return undefined;
  const sets = `["']${field}["'](:|\\] =)|\\b${field}=(?!=)`;
  return setOnly ? named(sets) : named(sets, `["']${field}["']`);
}

/** The variable that holds most of what the heap grew by, where it is first set. */
function holderSearch({ listed }: Behind): Search | undefined {
  const heaps = eventsOf(listed, "heap");
  const [first, last] = [heaps[0], heaps.at(-1)];
  // A table that only grows comes with the line that adds to it.
  if (!first || !last || growingTables(heaps).length > 0) return undefined;
  const [holder = ""] = Object.entries(last.byHolder ?? {})
    .filter(([name, bytes]) => 2 * (bytes - (first.byHolder?.[name] ?? 0)) > last.bytes - first.bytes)
    .map(([name]) => name);
  const [, within, owner, name] = /^(.+):(\w+\.)?(\w+)$/.exec(holder) ?? [];
  if (!within) return undefined;
  const sets = `${name}\\s*(:[^=]+)?=(?!=)`;
  const patterns = owner ? [`\\bself\\.${sets}`, `^\\s+(${sets}|${name}:)`] : [`^(${sets}|def ${name}\\()`];
  return { kind: "holds", within, patterns };
}

/** The name of the file that is held most often. */
function heldFileSearch({ listed }: Behind): Search | undefined {
  const held = eventsOf(listed, "resources").flatMap(({ openFiles }) => openFiles);
  const repeated = held.find((path, index) => held[index + 1] === path);
  return repeated ? named(`["'/]${literal(repeated.replace(/.*\//, ""))}["']`) : undefined;
}

/** Where a callback that got slower reads a whole file, if it did read much. */
const readSearch = ({ inside }: Behind): Search | undefined =>
  eventsOf(inside, "callback-read").length > 0 ? named("\\.read(_text|_bytes|lines)?\\(|\\bjson\\.load\\(") : undefined;

const homeSearch = (): Search => ({ kind: "locates", patterns: [`["']HERMES_HOME["']|["'/]\\.hermes\\b`] });

const BY_CHECK: Record<string, (found: Behind, gap: Gap) => Search | undefined> = {
  "isolation.stores": homeSearch,
  "isolation.homes": homeSearch,
  "interference.arguments": ({ callbacks }) => fieldSearch(callbacks.flatMap(({ leave }) => leave?.mutated ?? [])[0]),
  // Hermes keeps every plugin's callbacks in these.
  "guard.independent": () => named("(?<!\\bself)\\._(hooks|middleware)\\b"),
  "claims.retention": () => named("^\\s*[\\w.]*(RETENTION|retention|MAX_AGE|max_age)\\w*\\s*(:[^=]+)?=(?!=)"),
  "claims.routes": (_found, { on }) =>
    on === "route" ? undefined : { ...named(`\\b${literal(on)}\\b`), within: "dashboard/" },
  "lifecycle.memory": holderSearch,
  "lifecycle.slowdown": readSearch,
  "lifecycle.files": heldFileSearch,
  "load.accepted": (_found, { on }) => named(`\\.register_${literal(on.replace(/:.*/, ""))}\\(`),
};

/** What to look for in the source, since no event may have the line. */
export function searchFor(evidence: Evidence, check: string, gap: Gap, found: Behind): Search | undefined {
  if (gap.id === "stdout" || gap.id === "stderr")
    return { kind: "prints", patterns: ["\\bprint\\(|\\bsys\\.std(out|err)\\b|\\bos\\.write\\([12],"] };
  const own = BY_CHECK[check];
  if (own) return own(found, gap);
  if (gap.on === "sys_path") return named("\\bsys\\.path\\b");
  if (gap.leak && !gap.events?.length && gap.id.endsWith(".log"))
    return { kind: "logs", patterns: ["\\.(debug|info|warning|error|exception|critical)\\("] };
  // The field may be a key of the leaked content itself, which the plugin at most reads.
  if (gap.leak) return fieldSearch(gap.leak.field, { setOnly: true });
  const { trace } = found;
  if (!JUDGES_FIELDS.test(check) || (trace && !trace.record)) return undefined;
  const mappings = trace?.record ? [trace.record.mapping] : mappingsOf(evidence);
  return fieldSearch(mappings.flatMap(({ fields }) => Object.entries(fields)).find(([on]) => on === gap.on)?.[1].path);
}
