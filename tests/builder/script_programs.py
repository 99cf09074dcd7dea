"""Seeded JavaScript programs that mix what a shrinker has to get right."""

import random
import re

# The short ones are also names that the bundler hands out, and each is defined as a global.
NAMES = ["a", "b", "e", "A", "B", "$", "_", "total", "été"]
ATOMS = [
    *["true", "false", "null", "undefined", "0", "1", "2.", ".5", "0.25", "1000", "0x10", "1_000", "this"],
    *['"a long shared text"', "'it\\'s'", '"</script>"', '"\\<!--"', '"7"', "/a/", "/<!--/g", "/script/"],
    *["box.someLongKey", "box?.missing?.someLongKey", "Math.PI", "1 .toFixed(1)", "true.toString()"],
    *["String.raw`</script>\\n`", "[, 1, , ].length", "false['valueOf']()"],
]
OPERATORS = ["+", "-", "*", "/", "<", ">", "===", "&&", "||", "%", "+ +", "- -", "< !", "& ~"]
EXPRESSIONS = [
    *[
        "(E)",
        "E O E",
        "E O E",
        "((E) ** 2)",
        "(true ** (E))",
        "(E ? E : E)",
        "(E, E)",
        "typeof E",
        "!E",
        "(N++)",
    ],
    *["(E instanceof RegExp)", "(E in box)", "((E) ?? (E))", "[E, (E)]", "`<${E}\n${E}>`", "(N = E)"],
    *["({ N, someLongKey: (E) }).someLongKey", "((N) => (E))(E)", "((N = E) => { return E; })()"],
    *["(function (N) { return [arguments.length, E]; })(E, 1)", "({ [N](N) { return E; } })"],
    *["(U ? E : E)", "(U && E)", "(U ? box.self : box.self)()", "(() => (U ? { N } : E))()", "!U"],
    *["tag`<!--${E}\\u${E}`", "box.self(/* </script> */ E)"],
]
STATEMENTS = [
    "log((() => { if ({ N }.x) return .5; if (U && E) return E; return () => E; })());",
    *["log(E);", "log(E, N)\n", "log(E) // <!--\n", "{ const N = E; S S }", "{ let N = 1\nS }", ";"],
    *["if (E) S", "if (E) { S } else { S }", "if (E) { if (E) S } else S", "if (U) S", "if (U) { S } else S"],
    *["if (E) { if (U) { S } }", "for (const N of [1, 2]) { S }", "for (const N in box) S"],
    "for (let i = (E in box) * 0; i < 2; i++) { S }",
    *["do S while (false)\n", "try { S throw E } catch (N) { S } finally { S }"],
    "switch (E) { case 1: S break\ncase true: let N = 2; S default: S }",
    "{ const { someLongKey: N = E, ...rest } = box; log(rest); S }",
    "{ class K { x = E\ny = 1\nstatic z; *m() {}\nget g() { return E } } log(new K(), new K().g, K.name); }",
    "{ function N(b) { S return\n1 } log(typeof N); }",
    "(() => { done: for (;;) { S break done } })();",
]
DECLARATIONS = [
    "function F(N) {\nif (E) return E;\nif (U) return E;\nif (E) { return { N }; }\nreturn E; }\nT(() => log(F(0)));",
    "const F = { m(b) { let a = E; S\nif (N = E) return E, E\nif (E ? E : E) return (\nE)\nreturn E } };\nT(() => log(F.m(0)));",
    "function F(N) { return E; }\nT(() => log(F(1)));",
    "T(() => log(F(1, 2)));\nfunction F(N) { S return arguments.length; }",
    "function F() { S }\nT(() => log(new F() instanceof F, F.name));",
    "function F() {}\nT(() => log([F].map((Made) => new Made())));",
    "const F = () => E;\nT(() => log(F.name, F()));",
    "const F = log('unused');",
    "const F = 1;\nT(() => { F += 1; log(F); });",
    "class F { static own = F.name; value() { return E; } }\nT(() => log(F.own, new F().value()));",
]


def program(seed):
    """Capital letters in the patterns are holes: Expression, Statement, Name, Operator and `uses`."""
    pick = random.Random(seed).choice

    def fill(pattern, depth):
        choices = {
            "E": EXPRESSIONS + NAMES if depth else ATOMS + NAMES * 2,
            "S": STATEMENTS if depth else STATEMENTS[:1],
            "N": NAMES,
            "O": OPERATORS,
            "U": ['uses("on")', 'uses("off")'],
        }

        def hole(found):
            chosen = pick(choices[found[0]])
            return chosen if chosen in ATOMS else fill(chosen, max(depth - 1, 0))

        return re.sub(r"\b[ESNOU]\b", hole, pattern)

    parts = [re.sub(r"\bF\b", f"thing{number}", fill(pick(DECLARATIONS), 2)) for number in range(3)]
    return "\n".join(parts + [fill("T(() => { S });", 3) for _ in range(4)])
