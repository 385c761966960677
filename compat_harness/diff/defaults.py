"""The default of an option or a config key, where the source states it plainly."""

import ast

from compat_harness.declarations.python import syntax
from compat_harness.declarations.python.environment import ENVIRONMENT
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles

KEEP_THE_OLD = "State the old value to keep the old behaviour."


def stated(files: SourceFiles, node: ast.expr | None) -> str | None:
    """As a user would write it. None for a value that is computed, which is then not compared."""
    match node:
        case ast.Attribute(value=ast.Name(id="UnityEnvironment"), attr=name):
            environment = syntax.parsed_file(files, files.named(places.ENVS_ROOTS, ENVIRONMENT))
            values = (value for target, value in syntax.assignments(environment) if syntax.last_name(target) == name)
            return _literal(next(values, None))
        case ast.Attribute(attr=name) if name.isupper():
            return name.lower()  # A member of an enum.
    return _literal(node)


def _literal(node: ast.expr | None) -> str | None:
    if node is None:
        return None
    try:
        value = ast.literal_eval(node)
    except (ValueError, TypeError):
        return None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "unset" if value is None else str(value)
