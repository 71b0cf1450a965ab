import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, UnavailableError } from "../base/errors.ts";
import { tempFolder } from "../base/folders.ts";
import { type Job, runTool, variablesLike } from "../base/programs.ts";
import { withoutCredentials } from "../base/text.ts";
import { cached } from "./cache.ts";
import { type GitSpec, isCommit } from "./git-spec.ts";
import { refuseNativeWindows } from "./platform.ts";

// A git hook that calls us sets these for its own repository.
const NOT_OF_A_REPOSITORY = /^(?!GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|PREFIX)$)/;
const SETTINGS = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.autocrlf=false",
  "gc.auto=0",
  "maintenance.auto=false",
];

export function git(args: string[], job: Job): Promise<string> {
  refuseNativeWindows();
  const env = {
    ...variablesLike(NOT_OF_A_REPOSITORY),
    GIT_TERMINAL_PROMPT: "0",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_LFS_SKIP_SMUDGE: "1",
  };
  return runTool("git", [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], { ...job, env });
}

/** The commit that a ref names now. A full commit needs no network. */
export async function resolveRef({ url, ref }: GitSpec, job: Job): Promise<string> {
  if (isCommit(ref)) return ref.toLowerCase();
  const listing = await git(["ls-remote", "--", url, ref, `${ref}^{}`], job);
  const commits = new Map(listing.split("\n").map((line) => line.split("\t").reverse() as [string, string]));
  // git's own order; `^{}` is the commit behind an annotated tag.
  const names = [ref, `refs/tags/${ref}`, `refs/heads/${ref}`].flatMap((name) => [`${name}^{}`, name]);
  const commit = names.map((name) => commits.get(name)).find(Boolean);
  if (commit) return commit;
  const local = localFolder(url);
  const missing = `${withoutCredentials(url)} has no tag or branch ${ref}`;
  if (!local) throw new UnavailableError(`${missing}; a commit of a remote repository needs all 40 digits`);
  return git(["-C", local, "rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`], job).catch(() => {
    job.signal?.throwIfAborted();
    throw new UnavailableError(`${missing}, and no single commit that begins so`);
  });
}

/** The folder of a repository that is on this machine. */
export function localFolder(url: string): string | undefined {
  const path = url.replace(/^file:\/\//, "");
  return existsSync(path) ? resolve(path) : undefined;
}

export const originOf = (folder: string, job: Job): Promise<string | undefined> =>
  git(["-C", folder, "config", "--local", "--get", "remote.origin.url"], job).catch(() => undefined);

/** Where other machines get a commit: for a local clone its origin, if that has the commit. */
export async function sharedUrl(url: string, commit: string, job: Job): Promise<string> {
  const local = localFolder(url);
  if (!local) return withoutCredentials(url);
  const origin = await originOf(local, job);
  if (!origin || origin.startsWith(".")) return local;
  const branch = await git(
    ["-C", local, "for-each-ref", "--count=1", "--contains", commit, "refs/remotes/origin"],
    job,
  );
  return branch ? withoutCredentials(origin) : local;
}

/** The folder in the cache that holds the files of one commit. Nothing else is fetched. */
export async function fetchCommit(url: string, commit: string, job: Job): Promise<string> {
  const make = async (dir: string): Promise<null> => {
    job.notify?.(`Fetching ${commit.slice(0, 12)} from ${withoutCredentials(url)}`);
    using temp = tempFolder();
    const repository = ["--git-dir", join(temp.path, "git")];
    await git(["init", "--quiet", "--bare", "--template=", join(temp.path, "git")], job);
    await git([...repository, "fetch", "--quiet", "--depth=1", "--no-tags", "--", url, commit], job).catch((error) => {
      job.signal?.throwIfAborted();
      throw new UnavailableError(`commit ${commit} could not be fetched: ${messageOf(error)}`);
    });
    const fetched = await git([...repository, "rev-parse", "--verify", "FETCH_HEAD^{commit}"], job);
    if (fetched !== commit) throw new UnavailableError(`asked for commit ${commit}, and got ${fetched}`);
    await git([...repository, "--work-tree", dir, "read-tree", "--reset", "-u", commit], job);
    return null;
  };
  return (await cached({ kind: "sources", key: [commit], pin: commit, make }, job)).dir;
}
