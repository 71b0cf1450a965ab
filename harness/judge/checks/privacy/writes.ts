import { dirname, relative, resolve } from "node:path/posix";
import picomatch from "picomatch";
import { globOf } from "../../../base/glob-of.ts";
import { distinct } from "../../../base/group-by.ts";
import { BOX, profileOf } from "../../../model/box.ts";
import type { Evidence, FileEntry } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { absence } from "../absence.ts";
import { turnsOf } from "../views.ts";
import { NOT_LOADED, pluginCheck, pluginRan } from "./plugin-check.ts";
import { actsOn } from "./trace/acts.ts";
import { databasePath, ownershipOf } from "./trace/ownership.ts";

const PLAIN_FILES = "Keep plain files in the home, or declare this as a limitation.";

export const writes = pluginCheck({
  id: "privacy.writes",
  proves: "The plugin writes only inside a profile's home, and where its contract allows.",
  remedy: "Write below get_hermes_home(), or name the place under allow.writes in the contract.",
  observe(evidence) {
    const { made, shared, written } = ownershipOf(evidence);
    const globs = evidence.contract.allow.writes;
    const matches = picomatch(globs, { dot: true });
    const changed = shared.filter(({ touched }) => touched).map(({ file }) => file.path);
    // Which profile's home it is, the isolation checks judge.
    const outside = distinct([...made.map(({ path }) => path), ...changed, ...written]).filter(
      (path) => !profileOf(path),
    );
    // The folders on the way to a write stand or fall with it.
    const folders = new Set([...outside, ...globs].flatMap(foldersAbove));
    const stray = outside.filter((path) => !folders.has(path) && !matches(path) && !matches(databasePath(path)));
    return absence({
      summary: `followed the plugin's writes to ${distinct([...written, ...made.map(({ path }) => path)]).length} paths`,
      exercised: [BOX.home, BOX.work, BOX.tmp, "outside", "link", "pipe"].map((on) => ({ on })),
      gaps: [
        ...stray.map((path) => gapOf(path, evidence)),
        ...made.flatMap((file) => wayOut(file, evidence.run.boxRoot)),
      ],
      idle: !pluginRan(evidence) && NOT_LOADED,
      unread: evidence.run.truncated,
    });
  },
});

/** What goes through one of these cannot be scanned. */
function wayOut({ path, kind, target = "" }: FileEntry, boxRoot: string): Gap[] {
  const gap = (on: string, seen: string): Gap[] => [{ on, id: path, blame: "plugin", seen, remedy: PLAIN_FILES }];
  if (kind === "other") return gap("pipe", "it left a pipe, socket or device");
  const leadsOut = kind === "link" && !profileOf(relative(boxRoot, resolve(boxRoot, dirname(path), target)));
  return leadsOut ? gap("link", "it left a link that leads out of its home") : [];
}

function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path || folder === "." ? [] : [folder, ...foldersAbove(folder)];
}

function gapOf(path: string, evidence: Evidence): Gap {
  const root = [BOX.home, BOX.work, BOX.tmp].find((name) => path.split("/")[0] === name);
  const gap = { on: root ?? "outside", id: path, seen: `it wrote to ${path}`, events: actsOn(evidence, path) };
  const sessions = turnsOf(evidence).map(({ sessionId }) => sessionId);
  // A temporary file has a new name each time.
  const glob = root === BOX.tmp ? `${root}/**` : globOf(databasePath(path), sessions);
  return { ...gap, blame: "plugin", ...(root && { declare: { allow: { writes: [glob] } } }) };
}
