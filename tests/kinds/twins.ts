import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { parse } from "yaml";
import { packagePath } from "../../harness/base/package-root.ts";
import type { Edit } from "../faults/variation.ts";

/** The files of one of the correct plugins in twins/. Each edit's text stands in exactly one of them. */
export function twin(name: string, ...edits: Edit[]): Record<string, string> {
  const root = packagePath("tests", "kinds", "twins", name);
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)));
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), "utf8")]));
  for (const [from, to] of edits) {
    const places = paths.filter((path) => files[path].includes(from));
    if (places.length !== 1) throw new Error(`${JSON.stringify(from)} stands in ${places.length} files of ${name}`);
    files[places[0]] = files[places[0]].replace(from, () => to);
  }
  return files;
}

export const withContract = (files: Record<string, string>, contract: object): Record<string, string> => ({
  ...files,
  "hermes-certify.yaml": JSON.stringify(contract),
});

const ALL_IN_ONE = `from .parts import acme, kit, notes, pigeon, recent, services


def register(ctx):
    if hasattr(ctx, "register_memory_provider"):
        notes.register(ctx)
    if hasattr(ctx, "register_platform"):
        for part in (kit, pigeon, recent, services):
            part.register(ctx)
`;

/** Every twin as one plugin, so that one run of the suite serves all. Hermes loads a cron provider only by itself. */
export function allTwins(): Record<string, string> {
  const parts = ["acme", "kit", "notes", "pigeon", "recent", "services"].flatMap((name) =>
    Object.entries(twin(name))
      .filter(([path]) => !path.endsWith(".yaml"))
      .map(([path, text]) => [`parts/${name}/${path}`, text]),
  );
  const board = twin("board", ['"name": "board"', '"name": "notes"']);
  const files = {
    ...board,
    ...Object.fromEntries(parts),
    "parts/__init__.py": "",
    "__init__.py": ALL_IN_ONE,
    "plugin.yaml": "name: notes\nkind: standalone\n",
  };
  return withContract(files, {
    ...parse(board["hermes-certify.yaml"]),
    ...parse(twin("notes")["hermes-certify.yaml"]),
    plugin: { config: { memory: { provider: "notes" } } },
  });
}
