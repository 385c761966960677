"""Scripts that use the extensions package. It was never published, so only the main package's source is at hand."""

from collections.abc import Iterator

from compat_harness.diff.finding import UNREAD, Finding
from compat_harness.formats.csharp import namespaces, syntax
from compat_harness.jobs.upgrade.scripts.api import Api
from compat_harness.projects.scripts.index import Index
from compat_harness.projects.scripts.uses import is_a_type
from compat_harness.source.places import EXTENSIONS

NAMESPACE = "Unity.MLAgents.Extensions"


def findings(where: str, own: Index, api: Api) -> Iterator[Finding]:
    code = own.sources[where]
    if NAMESPACE not in code or where.startswith(f"Packages/{EXTENSIONS}/"):
        return
    lines = namespaces.lines_naming(code, NAMESPACE)
    for number in lines:
        message = f"This uses {EXTENSIONS}, whose own changes were unread."
        fix = "Take that package from the same release, and see what Unity's compiler says."
        yield Finding("warning", "scripts", UNREAD, message, f"{where}:{number}", fix=fix)
    for node in syntax.descendants(syntax.parse_leniently(code), "identifier") if lines else ():
        name = syntax.text(node)
        is_the_users = any(not each.namespace.startswith(NAMESPACE) for each in own.named(name))
        if is_a_type(node) and not is_the_users and not api.old.named(name):
            for now in api.new.named(name)[:1]:
                message = f"{name} is now part of the main package, and its members may differ."
                place, fix = f"{where}:{syntax.line(node)}", f"Use {now.namespace}.{name}."
                yield Finding("warning", "scripts", "package-changed", message, place, fix=fix)
