import type { TreeFile } from "../../base/folders.ts";
import { clip } from "../../base/text.ts";
import type { SourceLine } from "../../model/problem.ts";

/** The text of the plugin's files, by path. */
export type Sources = Record<string, string>;

const TESTS = /(^|\/)(tests?\/|test_[^/]*$|conftest\.py$)/;
const MAX_SOURCE_BYTES = 4 * 2 ** 20;
const MAX_LINE_LENGTH = 200;

/** The Python files that a run stores, so that its folder can quote them by itself. Past the limit, the largest are left out. */
export function sourcesOf(files: TreeFile[]): Sources {
  let room = MAX_SOURCE_BYTES;
  const kept = files
    .filter(({ path }) => path.endsWith(".py") && !TESTS.test(path))
    .sort((a, b) => a.data.length - b.data.length)
    .filter(({ data }) => {
      room -= data.length;
      return room >= 0;
    });
  return Object.fromEntries(kept.map(({ path, data }) => [path, data.toString()]));
}

export const linesOf = (sources: Sources, file: string): string[] =>
  (Object.hasOwn(sources, file) && sources[file]?.split(/\r\n|\r|\n/)) || [];

/** Comments, texts in triple quotes, and the other texts, in which neither begins. */
const PROSE = /#.*|("""|''')(?:\\[\s\S]|[^\\])*?\1|(["'])(?:\\.|[^\\\n])*?\2/g;

/** A file's lines without its comments and docstrings. Any other text stays, since it may be a path or a query. */
export function codeLinesOf(sources: Sources, file: string): string[] {
  const source = linesOf(sources, file).join("\n");
  const code = source.replace(PROSE, (text: string, triple: string | undefined, _quote: unknown, at: number) => {
    const isDocstring = triple && /(^|:[ \t]*(#.*)?\n)\s*r?$/.test(source.slice(Math.max(0, at - 200), at));
    return text.startsWith("#") || isDocstring ? text.replace(/.+/g, "") : text;
  });
  return code.split("\n");
}

/** The innermost function around a line, by the indents. */
function functionAt(lines: string[], line: number): string | undefined {
  let indent = Number.POSITIVE_INFINITY;
  for (const text of lines.slice(0, line).reverse()) {
    const own = text.search(/\S/);
    if (own < 0 || own >= indent || /^\s*[)#]/.test(text)) continue;
    const [, name] = /^\s*(?:async )?def (\w+)/.exec(text) ?? [];
    if (name) return name;
    indent = own;
  }
  return undefined;
}

/** Adds the code of a line, and its function. The only statement of a branch means little without its condition. */
export function quoted(sources: Sources, place: SourceLine): SourceLine {
  const lines = linesOf(sources, place.file);
  const [above = "", own] = [lines[place.line - 2], lines[place.line - 1]];
  if (own === undefined) return place;
  const branch =
    /^\s*(if|elif|else|except)\b.*:\s*(#.*)?$/.test(above) &&
    (/^\s*(return|pass|raise|continue)\b/.test(own) || /^\s*except\b/.test(above));
  const code = branch ? [above, own] : [own];
  const indent = Math.min(...code.map((line) => line.search(/\S|$/)));
  const name = functionAt(lines, place.line) ?? place.name;
  return {
    ...place,
    ...(name && { name }),
    code: code.map((line) => clip(line.slice(indent).trimEnd(), MAX_LINE_LENGTH)),
  };
}

export const isIndented = (sources: Sources, { file, line }: SourceLine): boolean =>
  /^\s/.test(linesOf(sources, file)[line - 1] ?? "");
