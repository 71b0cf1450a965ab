import { readFileSync, statSync } from "node:fs";
import { type Document, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, type Scalar } from "yaml";
import type * as z from "zod";
import { InputError, messageOf } from "../errors.ts";
import { foldKey, repair } from "./yaml-repair.ts";

export const MAX_YAML_BYTES = 1024 * 1024;
export const MAX_YAML_DEPTH = 64;
const MAX_PROBLEMS = 10;

/** Reads a file that a user wrote. Every refusal names the file, line and key. */
export function loadYaml<T>(file: string, schema: z.ZodType<T>): T {
  return parseYaml(readText(file), file, schema);
}

export function parseYaml<T>(text: string, file: string, schema: z.ZodType<T>): T {
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, merge: true, prettyErrors: false });
  const at = (offset: number): string => `${file}:${lines.linePos(offset).line}`;
  const tooDeep = findTooDeep(document.contents, 0);
  if (tooDeep) throw new InputError(`${at(tooDeep.range?.[0] ?? 0)}: nested deeper than ${MAX_YAML_DEPTH} levels`);
  const [syntax] = document.errors;
  if (syntax) throw new InputError(`${at(syntax.pos[0])}: ${syntax.message}`);

  const holder = { root: toData(document, file) };
  const sourceAt = (path: PropertyKey[]): string | undefined => (locate(document, path).value as Scalar)?.source;
  for (;;) {
    const result = schema.safeParse(holder.root, { error: describe });
    if (result.success) return result.data;
    const { issues } = result.error;
    if (issues.filter((issue) => repair(holder, issue, sourceAt)).length > 0) continue;
    const problems = issues.slice(0, MAX_PROBLEMS).map((issue) => {
      const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0] ?? ""] : issue.path;
      return `${at(locate(document, path).offset)}: ${path.join(".") || "top level"}: ${issue.message}`;
    });
    throw new InputError(problems.join("\n"));
  }
}

function readText(file: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error("not a file");
    if (stats.size > MAX_YAML_BYTES) throw new Error(`larger than the limit of ${MAX_YAML_BYTES} bytes`);
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    throw new InputError(`${file}: ${error instanceof TypeError ? "not UTF-8; save it as UTF-8" : messageOf(error)}`);
  }
}

/** Through JSON, so that an alias is a copy and a repair changes one place only. */
function toData(document: Document, file: string): unknown {
  try {
    return JSON.parse(JSON.stringify(document.toJS() ?? {}));
  } catch (error) {
    throw new InputError(`${file}: its aliases cannot be expanded: ${messageOf(error).split("\n")[0]}`);
  }
}

function findTooDeep(node: unknown, depth: number): Node | undefined {
  if (!isMap(node) && !isSeq(node)) return undefined;
  if (depth >= MAX_YAML_DEPTH) return node;
  for (const child of isMap(node) ? node.items.map((pair) => pair.value) : node.items) {
    const found = findTooDeep(child, depth + 1);
    if (found) return found;
  }
  return undefined;
}

/** The node at a path, or the nearest one above it. */
function locate(document: Document, path: PropertyKey[]): { offset: number; value: unknown } {
  let value: unknown = document.contents;
  let offset = 0;
  for (const part of path) {
    const pair = isMap(value)
      ? value.items.find(({ key }) => isScalar(key) && foldKey(String(key.value)) === foldKey(part))
      : null;
    const item = isSeq(value) ? value.items[Number(part)] : pair?.key;
    if (!item) break;
    offset = (item as Node).range?.[0] ?? offset;
    value = pair ? pair.value : item;
  }
  return { offset, value };
}

function describe(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_value") return `${show(issue.input)}; allowed values: ${issue.values.join(", ")}`;
  if (issue.code === "invalid_type")
    return `${show(issue.input)}; expected ${issue.expected.replace("array", "a list")}`;
  if (issue.code === "too_small" && issue.minimum === 1 && issue.origin !== "number") return "must not be empty";
  if (issue.code !== "unrecognized_keys") return undefined;
  const { shape, keyType } = issue.inst as unknown as { shape?: object; keyType?: { options: string[] } };
  return `unknown key; allowed keys: ${(shape ? Object.keys(shape) : (keyType?.options ?? [])).join(", ")}`;
}

function show(input: unknown): string {
  return input === undefined ? "missing" : `found ${JSON.stringify(input).slice(0, 60)}`;
}
