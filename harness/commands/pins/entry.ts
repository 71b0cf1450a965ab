import { dirname, relative } from "node:path";
import { InputError } from "../../base/errors.ts";
import type { Job } from "../../base/programs.ts";
import { sharedUrl } from "../../install/git.ts";
import { parseReference } from "../../install/git-spec.ts";
import { closestEntry, releaseOf } from "../../install/hermes/declared-as.ts";
import { DISTRIBUTION } from "../../install/hermes/fork.ts";
import { parsePinRequests } from "../../install/hermes/request.ts";
import { fetchSource, withExtras } from "../../install/hermes/source.ts";
import { getUv } from "../../install/uv.ts";
import type { PinEntry } from "../../model/pins.ts";
import type { CatalogPin, PinCatalog } from "../../model/pins-catalog.ts";

/** The name, version and source that a ref has in `file`. A bare version is the release on PyPI. */
export async function entryFor(ref: string, catalog: PinCatalog, file: string, job: Job): Promise<PinEntry> {
  if (ref.startsWith("pypi:")) return release(ref.slice("pypi:".length));
  const isKnown = catalog.pins.some(({ name }) => name === ref);
  if (/^\d{1,3}\.\d+\.\d+$/.test(ref) && !isKnown) return release(`${DISTRIBUTION}==${ref}`);
  const [request] = ref.startsWith("path:") ? parsePinRequests([ref], catalog) : [];
  if (request?.kind === "path") {
    const { version } = await fetchSource(request, job);
    const name = nameFrom(request.dir.split("/").at(-1) ?? "");
    return { name, version, path: relative(dirname(file), request.dir) || "." };
  }
  const spec = parseReference(ref, catalog);
  const { commit = "", version } = await fetchSource({ name: ref, host: "hermes", kind: "git", ...spec }, job);
  const name =
    commit.startsWith(spec.ref.toLowerCase()) && spec.ref.length > 6 ? commit.slice(0, 12) : nameFrom(spec.ref);
  return { name, version, git: await sharedUrl(spec.url, commit, job), commit };
}

const nameFrom = (text: string): string => text.replace(/[^\w.+-]/g, "-").replace(/^\W+/, "") || "checkout";

function release(pypi: string): PinEntry {
  const [, name, version] = /^(\w[\w.-]*)==(\w[\w.+-]*)$/.exec(pypi) ?? [];
  if (!version) throw new InputError(`pypi:${pypi}: write pypi:hermes-agent==VERSION`);
  return { name: version, version, pypi, lock: `locks/${name}-${version}.txt` };
}

export const closestTo = ({ commit, version }: PinEntry, pins: CatalogPin[]): CatalogPin | undefined =>
  closestEntry(pins, commit, releaseOf(version));

export function namedPin(catalog: PinCatalog, option: string, name: string): CatalogPin {
  const pin = catalog.pins.find((each) => each.name === name);
  if (pin) return pin;
  throw new InputError(`${option}: found ${name}; allowed values: ${catalog.pins.map((each) => each.name).join(", ")}`);
}

/** A release's requirements, with their hashes, for every platform. */
export async function lockFor(pypi: string, job: Job): Promise<string> {
  const flags = ["--universal", "--python-version=3.11", "--generate-hashes", "--no-header", "--no-annotate"];
  return `${await (await getUv(job))(["pip", "compile", "-", ...flags], { input: withExtras(pypi) })}\n`;
}
