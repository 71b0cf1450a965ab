"""A correct tool, slash command, CLI command and skill."""

import json
from pathlib import Path

SCHEMA = {
    "description": "Counts",
    "parameters": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]},
}


def count(args, **_):
    return json.dumps({"words": len(args["text"].split())})


def set_up(parser):
    parser.add_argument("words", nargs="*")


def register(ctx):
    ctx.register_tool("count_words", "words", SCHEMA, count)
    ctx.register_command("count", lambda text: str(len(text.split())))
    ctx.register_cli_command("count", "Counts", set_up, lambda args: print(len(args.words), "words"))
    ctx.register_skill("counting", Path(__file__).parent / "SKILL.md")
