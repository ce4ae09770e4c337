"""Each test makes its own app. What the libraries compile for one is kept for the next."""

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import Engine, event
from sqlalchemy.util import LRUCache
from werkzeug.routing import Rule


class Templates(FileSystemBytecodeCache):
    """On disk for the other processes, and in memory for this one."""

    def __init__(self):
        super().__init__(pattern="scorekeeper-%s.cache")
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((bucket.key, bucket.checksum))
        if bucket.code is None:
            super().load_bytecode(bucket)
            self.code[bucket.key, bucket.checksum] = bucket.code


class Statements:
    """SQLAlchemy files SQL under one engine's dialect; this files it under the kind of database."""

    def __init__(self):
        self.sql = LRUCache(2000)

    def get(self, key):
        return self.sql.get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        self.sql[key[0].name, *key[1:]] = compiled


def _share_sql():
    statements = Statements()

    @event.listens_for(Engine, "engine_connect")
    def use_them(connection):
        connection.execution_options(compiled_cache=statements)


def _share_routes():
    compile_rule, compiled = Rule.compile, {}

    def shared(rule):
        key = rule.rule, repr(rule.defaults)
        if key not in compiled:
            compile_rule(rule)
            compiled[key] = rule
        for part in ("arguments", "_parts", "_trace", "_converters", "_build", "_build_unknown"):
            setattr(rule, part, getattr(compiled[key], part))

    Rule.compile = shared


def share_between_apps():
    Flask.jinja_options = {"bytecode_cache": Templates()}
    _share_sql()
    _share_routes()
