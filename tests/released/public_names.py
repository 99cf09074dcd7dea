"""Lists a source tree's public functions, classes, members and parameters.

At a release, run `python -m tests.released.public_names TREE` and keep its output as public_names.txt.
"""

import ast
import sys
from pathlib import Path


def _function(node):
    return f"{node.name}({','.join(one.arg for one in node.args.args + node.args.kwonlyargs if one.arg != 'self')})"


def _is_public(name):
    return name == "__init__" or not name.startswith("_")


def names_in(source):
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and _is_public(node.name):
            yield _function(node)
        elif isinstance(node, ast.ClassDef) and _is_public(node.name):
            yield node.name
            for member in node.body:
                if isinstance(member, ast.FunctionDef) and _is_public(member.name):
                    yield f"{node.name}.{_function(member)}"
                elif isinstance(member, ast.AnnAssign) and _is_public(member.target.id):
                    yield f"{node.name}.{member.target.id}"


if __name__ == "__main__":
    tree = Path(sys.argv[1])
    for file in sorted(tree.glob("designer/**/*.py")):
        if names := dict.fromkeys(names_in(file.read_text(encoding="utf-8"))):
            print(".".join(file.relative_to(tree).with_suffix("").parts).removesuffix(".__init__"), *names)
