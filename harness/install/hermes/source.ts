import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../../base/digest.ts";
import { UnavailableError } from "../../base/errors.ts";
import type { Job } from "../../base/programs.ts";
import { withoutCredentials } from "../../base/text.ts";
import type { CatalogPin } from "../../model/pins-catalog.ts";
import { fetchCommit, localFolder, originOf, resolveRef } from "../git.ts";
import type { GitSpec } from "../git-spec.ts";
import { readProject, requirementsText } from "../python-project.ts";
import type { Uv } from "../uv.ts";
import { snapshot } from "../working-tree.ts";
import { forkOf } from "./fork.ts";
import { pythonFor, USUAL_PYTHON } from "./python.ts";
import type { PinRequest } from "./request.ts";
import { isVersion, versionFromHistory } from "./version.ts";

/** The clients of Anthropic and Bedrock, and aiohttp for the API server. */
export const EXTRAS = ["anthropic", "bedrock", "sms"];

/** Where an installer's error names a library of one of those, a sentence that says so. */
export function noteOnExtras(error: string): string {
  const library = /\b(aiohttp|anthropic|boto3|botocore)==/.exec(error)?.[1];
  if (!library) return "";
  return `\nThis ${library} may come only from an extra that the harness installs (${EXTRAS.join(", ")}). A Hermes without that extra would take the plugin's version.`;
}

/** One exact Hermes, ready to be installed. */
export interface HermesSource {
  name: string;
  /** The commit, or the digest of the lock or tree. */
  identity: string;
  commit?: string;
  digest?: string;
  version?: string;
  /** What shows that it is not upstream's. */
  fork?: string;
  /** A version or a range. */
  python: string;
  /** A checkout in the cache, to be installed as editable. */
  tree?: string;
  requirements(uv: Uv): Promise<Requirements>;
}

export interface Requirements {
  /** What comes from the package index, as a requirements file. */
  text: string;
  /** How uv must install it. */
  flags: string[];
  /** Folders of the checkout to install as editable. */
  projects: string[];
}

export async function fetchSource(request: PinRequest, job: Job): Promise<HermesSource> {
  if (request.kind === "path") return fromFolder(request.name, request.dir, job);
  if (request.kind === "git") return fromRepository(request.name, request, job);
  const { name, pypi, path, git: url = "", commit: ref = "", version, python } = request.entry;
  if (pypi) return release(request.entry);
  const source = await (path ? fromFolder(name, path, job, version) : fromRepository(name, { url, ref }, job, version));
  return { ...source, python: python ?? source.python };
}

async function fromFolder(name: string, folder: string, job: Job, declared?: string): Promise<HermesSource> {
  requireProject(folder);
  const { dir, digest, commit } = await snapshot(folder, job);
  const isRepository = existsSync(join(folder, ".git"));
  const { distribution, ...source } = checkout(dir);
  const version =
    source.version ?? declared ?? (isRepository ? await versionFromHistory(folder, "HEAD", job) : undefined);
  const fork = forkOf(distribution, isRepository ? await originOf(folder, job) : undefined);
  return { ...source, name, identity: digest, digest, commit, version, fork };
}

async function fromRepository(name: string, spec: GitSpec, job: Job, declared?: string): Promise<HermesSource> {
  const commit = await resolveRef(spec, job);
  const { distribution, ...source } = checkout(await fetchCommit(spec.url, commit, job));
  const version = source.version ?? declared ?? (await versionFromHistory(spec.url, commit, job));
  const local = localFolder(spec.url);
  const fork = forkOf(distribution, local ? await originOf(local, job) : spec.url);
  return { ...source, name, identity: commit, commit, version, fork };
}

/** In words that reproduce it. */
export function describeSource(request: PinRequest, commit?: string): string {
  if (request.kind === "synthetic" || request.kind === "path") return request.name;
  if (request.kind === "git") return withoutCredentials(`git:${request.url}@${commit ?? request.ref}`);
  const { entry } = request;
  if (entry.path) return `path:${entry.path}`;
  return entry.pypi ? `pypi:${entry.pypi}` : withoutCredentials(`git:${entry.git}@${entry.commit}`);
}

/** What the cache knows a named pin by. It needs no network. */
export function identityOf(entry: CatalogPin): string | undefined {
  if (entry.path) return undefined;
  return entry.commit ?? (entry.lock && !existsSync(entry.lock) ? undefined : digestOf(releaseText(entry)));
}

export function withExtras(release: string): string {
  return `${release.replace("==", `[${EXTRAS.join()}]==`)}\n`;
}

function releaseText({ pypi = "", lock }: Pick<CatalogPin, "pypi" | "lock">): string {
  return lock ? readFileSync(lock, "utf8") : withExtras(pypi);
}

function release({ name, pypi = "", lock, python = USUAL_PYTHON }: CatalogPin): HermesSource {
  if (lock && !existsSync(lock)) throw new UnavailableError(`its lock, ${lock}, is missing`);
  const text = releaseText({ pypi, lock });
  if (lock && !text.split(/\s/).includes(pypi)) throw new UnavailableError(`its lock, ${lock}, does not hold ${pypi}`);
  const identity = digestOf(text);
  return {
    name,
    identity,
    digest: lock && identity,
    version: pypi.split("==")[1],
    fork: forkOf(pypi.split("==")[0]),
    python,
    requirements: async () => ({ text, flags: lock ? ["--require-hashes", "--no-deps"] : [], projects: [] }),
  };
}

function requireProject(dir: string): void {
  if (!existsSync(join(dir, "pyproject.toml")))
    throw new UnavailableError("not a checkout of Hermes: it has no pyproject.toml");
}

function checkout(tree: string): Omit<HermesSource, "name" | "identity"> & { distribution?: string } {
  requireProject(tree);
  const project = readProject(tree);
  const extras = EXTRAS.filter((extra) => extra in project.extras);
  async function requirements(uv: Uv): Promise<Requirements> {
    if (!existsSync(join(tree, "uv.lock"))) {
      const wanted = [...project.dependencies, ...extras.flatMap((extra) => project.extras[extra] ?? [])];
      return { text: requirementsText(wanted), flags: [], projects: ["."] };
    }
    // The lock holds one index's addresses. Its names and hashes hold for whichever index the user has.
    const options = ["--frozen", "--no-dev", "--no-emit-project", "--no-header", "--no-annotate", "--no-config"];
    const lines = (
      await uv(["export", "--project", tree, ...options, ...extras.map((extra) => `--extra=${extra}`)])
    ).split("\n");
    const local = (line: string): string | undefined => /^(?:-e )?(\.\/\S+)/.exec(line)?.[1];
    return {
      text: lines.filter((line) => !local(line)).join("\n"),
      flags: ["--no-deps"],
      projects: [".", ...lines.flatMap((line) => local(line) ?? [])],
    };
  }
  const version = isVersion(project.version) ? project.version : undefined;
  return { tree, distribution: project.name, version, python: pythonFor(project), requirements };
}

/** Hermes's tests and sample files are left out. A file that does not compile fails only if it is imported. */
export const COMPILE_SCRIPT = String.raw`
import compileall, os, re, sys
os.chdir(sys.argv[1])
compileall.compile_dir(".", quiet=2, workers=min(os.cpu_count() or 1, 8), rx=re.compile(r"^\./(tests|website|(optional-)?skills)/"))
`;

export function compileArguments(dir: string): string[] {
  return ["-I", "-c", COMPILE_SCRIPT, dir];
}
