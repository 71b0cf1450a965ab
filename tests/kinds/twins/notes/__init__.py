"""A correct memory provider, which recalls all that it was told."""

import json
import os

from agent.memory_provider import MemoryProvider


class Notes(MemoryProvider):
    name = "notes"

    def is_available(self):
        return True

    def initialize(self, session_id, hermes_home="", **_):
        self.file = os.path.join(hermes_home, "notes.txt")

    def prefetch(self, query, **_):
        if not os.path.exists(self.file):
            return ""
        with open(self.file) as file:
            return file.read()

    def sync_turn(self, said, answered, *, session_id=""):
        with open(self.file, "a", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            print(said, file=file)

    def get_tool_schemas(self):
        return [{"name": "notes_size", "description": "Size", "parameters": {"type": "object", "properties": {}}}]

    def handle_tool_call(self, tool_name, args, **_):
        return json.dumps({"characters": len(self.prefetch(""))})


def register(ctx):
    ctx.register_memory_provider(Notes())
