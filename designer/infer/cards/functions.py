"""The functions of the Adaptive Expression Language, each as a layout writes it."""

# These join any number of values by an operator.
VARIADIC = {"add": "+", "sub": "-", "mul": "*", "div": "/", "and": "and", "or": "or", "concat": "~"}
# These take a list, a variable and an expression of it.
LOOPS = {
    "select": "{0} | each({1})",
    "foreach": "{0} | each({1})",
    "where": "{0} | where({1})",
    "any": "{0} | where({1}) | length > 0",
    "all": "{0} | where({1}) | length == {0} | length",
}
LIST_FUNCTIONS = {
    *("select", "foreach", "where", "createArray", "take", "skip", "subArray", "split", "flatten", "unique"),
    *("sortBy", "sortByDescending", "reverse"),
}
_ISO = "'yyyy-MM-ddTHH:mm:ss.fffZ'"
# .NET counts ten-millionths of a second from the year 1.
_TICKS = "({0} / 10000 - 62135596800000)"

# By name and number of values.
FUNCTIONS = {
    ("if", 3): "{1} if {0} else {2}",
    ("not", 1): "not {0}",
    ("bool", 1): "not not {0}",
    ("exists", 1): "{0} is defined",
    ("empty", 1): "not {0} and {0} not in [0, false]",
    ("coalesce", 1): "{0} | where('item is defined') | first",
    ("equals", 2): "{0} == {1}",
    ("greater", 2): "{0} > {1}",
    ("greaterOrEquals", 2): "{0} >= {1}",
    ("less", 2): "{0} < {1}",
    ("lessOrEquals", 2): "{0} <= {1}",
    ("string", 1): "{0} ~ ''",
    ("concat", 1): "{0}",
    ("toUpper", 1): "{0} | upper",
    ("toLower", 1): "{0} | lower",
    ("sentenceCase", 1): "{0}[:1] | upper ~ {0}[1:] | lower",
    ("titleCase", 1): "{0} | split(' ') | each('item[:1] | upper ~ item[1:] | lower') | join(' ')",
    ("trim", 1): "{0} | trim",
    ("replace", 3): "{0} | replace({1}, {2})",
    ("split", 2): "{0} | split({1})",
    ("substring", 2): "{0}[{1}:]",
    ("substring", 3): "{0}[{1}:{1} + {2}]",
    ("startsWith", 2): "{0}[:{1} | length] == {1}",
    ("endsWith", 2): "{0}[0 - {1} | length:] == {1}",
    ("contains", 2): "{1} in {0}",
    ("length", 1): "{0} | length",
    ("count", 1): "{0} | length",
    ("createArray", 1): "{0}",
    ("join", 2): "{0} | join({1})",
    ("take", 2): "{0}[:{1}]",
    ("skip", 2): "{0}[{1}:]",
    ("subArray", 2): "{0}[{1}:]",
    ("subArray", 3): "{0}[{1}:{2}]",
    ("unique", 1): "{0} | unique(case_sensitive=true)",
    ("sortBy", 1): "{0} | sort",
    ("sortBy", 2): "{0} | sort(attribute={1})",
    ("sortByDescending", 1): "{0} | sort(reverse=true)",
    ("sortByDescending", 2): "{0} | sort(reverse=true, attribute={1})",
    ("getProperty", 2): "{0}[{1}]",
    ("average", 1): "({0} | sum) / ({0} | length)",
    ("mod", 2): "{0} % {1}",
    ("exp", 2): "{0} ** {1}",
    ("sqrt", 1): "{0} ** 0.5",
    ("round", 1): "({0} + 0.5) | round(0, 'floor')",
    ("round", 2): "{0} | round({1})",
    ("floor", 1): "{0} | round(0, 'floor')",
    ("ceiling", 1): "{0} | round(0, 'ceil')",
    ("formatNumber", 2): "{0} | number(decimals={1})",
    ("formatDateTime", 1): f"{{0}} | utc({_ISO})",
    ("formatDateTime", 2): "{0} | utc({1})",
    ("formatEpoch", 1): f"{{0}} | utc({_ISO})",
    ("formatEpoch", 2): "{0} | utc({1})",
    ("formatTicks", 1): f"{_TICKS} | utc({_ISO})",
    ("formatTicks", 2): f"{_TICKS} | utc({{1}})",
    ("year", 1): "{0} | utc('yyyy')",
    ("month", 1): "{0} | utc('M') | int",
    ("dayOfMonth", 1): "{0} | utc('d') | int",
    ("date", 1): "{0} | utc('M/dd/yyyy')",
} | {
    (name, 1): f"{{0}} | {name}"
    for name in ("int", "float", "abs", "sum", "min", "max", "first", "last", "reverse", "flatten")
}
