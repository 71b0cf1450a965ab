import { type TempFolder, tempFolder, writeTree } from "../harness/base/folders.ts";

const REGISTRATIONS = {
  tools: `ctx.register_tool(name=name, toolset="many", handler=lambda args, **_: "{}", schema={
            "name": name, "description": name,
            "parameters": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}})`,
  commands: `ctx.register_command(name, handler=lambda text: "done", description=name)`,
  callbacks: `ctx.register_hook(HOOKS[index % len(HOOKS)], lambda **_: None)`,
};

export type Offer = keyof typeof REGISTRATIONS;

/** A correct plugin that offers this many of one thing. */
export function offeringPlugin(offer: Offer, count: number, name = "many"): TempFolder {
  const folder = tempFolder();
  const code = `HOOKS = ["pre_tool_call", "post_tool_call", "pre_api_request", "post_api_request", "on_session_end"]

def register(ctx):
    for index in range(${count}):
        name = f"item{index}"
        ${REGISTRATIONS[offer]}
`;
  const files = { "plugin.yaml": `name: ${name}\n`, "__init__.py": code };
  writeTree(
    folder.path,
    Object.entries(files).map(([path, text]) => ({ path, data: Buffer.from(text), mode: 0o644 })),
  );
  return folder;
}
