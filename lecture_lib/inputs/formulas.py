"""Read an R formula as a Model.

We cut the formula into variables and operators. formulaic then does the algebra of terms
(`a*b` is `a + b + a:b`) on stand-in names, so any column name is safe.
"""

import ast
import functools
import itertools
import re
from collections.abc import Iterator, Sequence

from lecture_lib.basics.errors import InputError, unknown
from lecture_lib.inputs.columns import in_formula
from lecture_lib.inputs.expressions import FUNCTIONS, Variable
from lecture_lib.inputs.terms import MOST_COLUMNS, Model

NAME = r"`[^`]+`|[^\W\d][\w.]*"
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
TOKEN = re.compile(rf"""{NAME}|{NUMBER}|"[^"]*"|'[^']*'|\*\*|%%|[<>=!]=|\S""")
IN_PYTHON = {
    "^": "**", "%%": "%", "&": "and", "|": "or", "!": "not",
    "TRUE": "True", "FALSE": "False", "True": "True", "False": "False",
}  # fmt: skip
SPACED = {"+", "-", "*", "=", "==", "!=", "<", "<=", ">", ">=", "&", "|"}
MOST_CROSSED = MOST_COLUMNS.bit_length() - 1  # a*b*c*... doubles the terms with each variable


@functools.lru_cache(maxsize=256)
def parse(formula: str, columns: tuple[str, ...]) -> Model:
    """Parse a formula about a table with these columns.

    >>> model = parse("y ~ a * log(b) - 1", ("y", "a", "b"))
    >>> [[variable.label for variable in term] for term in model.terms], model.has_intercept
    ([['a'], ['log(b)'], ['a', 'log(b)']], False)
    """
    tokens = ["^" if token == "**" else token for token in TOKEN.findall(formula)]
    _check_outline(formula, tokens, columns)
    split = tokens.index("~")
    response = _variable(tokens[:split], columns)
    parts = list(_parts(tokens[split + 1 :], columns, response))
    _check_operators(parts)
    terms, has_intercept = _expand(parts, formula)
    if (response,) in terms:
        raise InputError(f"{response.label} is on both sides of the ~. Remove it from the right.")
    return Model(response, terms, has_intercept, _label(tokens[split + 1 :]))


def _check_outline(formula: str, tokens: list[str], columns: tuple[str, ...]) -> None:
    unquoted = re.sub(r"`[^`]+`|\"[^\"]*\"|'[^']*'", "", formula)
    for name in columns:
        whole = rf"(^|[~+*:(-])\s*{re.escape(name)}\s*($|[~+*:)^,/-])"
        if in_formula(name) != name and re.match(r"[^\W\d]", name) and re.search(whole, unquoted):
            raise InputError(f"In a formula, write the column {name!r} in backticks: `{name}`.")
    if tokens.count("~") != 1 or "~" in (tokens[0], tokens[-1]):
        raise InputError(
            f"A formula has the response, one ~ and the predictors, as in 'y ~ x'. "
            f"This one is {formula!r}."
        )
    if tokens.count("(") != tokens.count(")"):
        raise InputError(f"The brackets in {formula!r} do not match.")


def _is_name(token: str) -> bool:
    return token not in IN_PYTHON and re.fullmatch(NAME, token) is not None


def _parts(
    tokens: list[str], columns: tuple[str, ...], response: Variable
) -> Iterator[Variable | str]:
    """The right-hand side as variables, with operators and numbers between them."""
    while tokens:
        length = 1
        if _is_name(tokens[0]):
            if tokens[1:2] == ["("]:
                depths = itertools.accumulate((t == "(") - (t == ")") for t in tokens[1:])
                length = next((i for i, d in enumerate(depths, start=2) if d == 0), len(tokens))
            yield _variable(tokens[:length], columns)
        elif tokens[0] == ".":  # every other column
            others = [Variable.of_column(name) for name in columns if name not in response.columns]
            yield from ["(", *[part for other in others for part in ("+", other)][1:], ")"]
        else:
            yield tokens[0]
        tokens = tokens[length:]


def _variable(tokens: list[str], columns: tuple[str, ...]) -> Variable:
    """One column or expression. Names are swapped for stand-ins while Python parses it."""
    label, source, used = _label(tokens), [], []
    names: dict[str, str] = {}
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        if _is_name(token) and following != "=":
            is_call = following == "("
            name = _function(token, columns) if is_call else _column(token, columns)
            used += [] if is_call else [name]
            token = f"_{len(names)}"
            names[token] = name
        source.append(IN_PYTHON.get(token, token))
    if not used:
        raise InputError(
            f"{label} uses no column of the data. Write a name bare, or in `backticks`."
        )
    if len(tokens) == 1:
        return Variable.of_column(used[0])
    try:
        tree = ast.parse(" ".join(source), mode="eval").body
    except SyntaxError:
        raise InputError(f"{label} cannot be read. Look for a missing operator or comma.") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = names[node.id]
    return Variable(label, tuple(dict.fromkeys(used)), tree)


def _column(token: str, columns: tuple[str, ...]) -> str:
    if token[-1] in "²³" and token[:-1] in columns and token not in columns:
        raise InputError(f"For a power, write I({token[:-1]}^{2 + (token[-1] == '³')}).")
    if token.strip("`") not in columns:
        raise unknown("column", token.strip("`"), columns)
    return token.strip("`")


def _function(token: str, columns: tuple[str, ...]) -> str:
    name = re.sub(r"^(np|numpy|math)\.", "", token)
    if name == "ln":
        raise InputError("The natural logarithm is written log().")
    if name in FUNCTIONS:
        return name
    owner, _, method = token.rpartition(".")
    if owner in columns:
        method = {"std": "sd"}.get(method, method)
        remedy = f"Write {method}({owner})" if method in FUNCTIONS else "Add it to the data"
        raise InputError(f"A formula cannot call {token}(). {remedy} instead.")
    raise unknown("formula function", name, FUNCTIONS)


def _label(tokens: Sequence[str]) -> str:
    """Space an expression as R prints it."""
    label = ""
    for previous, token in zip(["(", *tokens], tokens, strict=False):
        is_sign = previous in SPACED or previous in "(,^/"
        label += f" {token} " if token in SPACED and not is_sign else token
        label += " " if token == "," else ""
    return label


def _check_operators(parts: list[Variable | str]) -> None:
    """Refuse arithmetic outside I(): the algebra of terms would drop it without a word."""
    words = [part if isinstance(part, str) else _typed(part) for part in parts]
    for i, part in enumerate(parts[1:-1], start=1):
        before, after = parts[i - 1], parts[i + 1]
        squared = part in ("*", ":") and words[i - 1] == words[i + 1]
        by_number = part in ("*", ":") and any(map(_is_number, (before, after)))
        if part == "/" or squared or by_number or (part == "^" and not _ends_sum(parts[:i])):
            meant = _label(words[_operand_start(parts[:i]) : i + 2]) + ("...)" * (after == "("))
            raise InputError(
                f"In a formula, {part} combines terms; it does no arithmetic. "
                f"To compute {meant}, write I({meant})."
            )
    for previous, part in zip(["", *parts], parts, strict=False):
        if _is_number(part) and part not in ("0", "1") and previous != "^":
            raise InputError(f"To compute with {part} in a formula, use I(), as in I(x - {part}).")
    depths = itertools.accumulate((part == "(") - (part == ")") for part in parts)
    if any(depth and part in ("0", "1") for depth, part in zip(depths, parts, strict=True)):
        raise InputError("Write 0 + or - 1 outside the brackets. For arithmetic, use I(x - 1).")
    if parts.count("*") >= MOST_CROSSED and "+" not in parts:
        raise InputError(f"Crossing so many variables gives more than {MOST_COLUMNS:,} columns.")


def _typed(variable: Variable) -> str:
    return variable.label if variable.tree else in_formula(variable.label)


def _is_number(part: Variable | str) -> bool:
    return isinstance(part, str) and re.fullmatch(NUMBER, part) is not None


def _operand_start(parts: list[Variable | str]) -> int:
    """Where the last variable or bracketed group begins."""
    depths = itertools.accumulate((part == ")") - (part == "(") for part in reversed(parts))
    return len(parts) - next((i for i, depth in enumerate(depths, 1) if depth == 0), len(parts))


def _ends_sum(parts: list[Variable | str]) -> bool:
    """Whether these parts end in something like (a + b), which ^ may cross with itself."""
    group = parts[_operand_start(parts) :]
    return "+" in group and sum(isinstance(part, Variable) for part in group) > 1


def _expand(
    parts: list[Variable | str], formula: str
) -> tuple[tuple[tuple[Variable, ...], ...], bool]:
    variables = {part.label: part for part in reversed(parts) if isinstance(part, Variable)}
    order = list(dict.fromkeys(part.label for part in parts if isinstance(part, Variable)))
    words = [part if isinstance(part, str) else f"v{order.index(part.label)}" for part in parts]
    terms = _algebra(words, formula)
    for i, part in enumerate(parts[1:], start=1):
        if parts[i - 1] == "-" and isinstance(part, Variable) and words[i] not in words[:i]:
            raise InputError(
                f"In a formula, - removes a term, and {part.label} is not there to remove. "
                f"To subtract it, use I(), as in I(x - {_typed(part)})."
            )
    has_intercept = ["1"] in terms
    ranks = [sorted(int(name[1:]) for name in term) for term in terms if term != ["1"]]
    return tuple(tuple(variables[order[i]] for i in term) for term in ranks), has_intercept


def _algebra(words: list[str], formula: str) -> list[list[str]]:
    if re.fullmatch(r"v\d+( \+ v\d+)*", " ".join(words)):  # a plain sum needs no algebra
        return [["1"], *([word] for word in dict.fromkeys(words[::2]))]
    from formulaic import SimpleFormula  # slow to import
    from formulaic.errors import FormulaicError

    if all(re.fullmatch(r"v?\d+|[-+*:^()]", word) for word in words):
        try:
            terms = SimpleFormula.from_spec(" ".join(words))
            return [[factor.expr for factor in term.factors] for term in terms]
        except FormulaicError:
            pass
    raise InputError(
        f"The right-hand side of {formula!r} cannot be read. Join predictors with +, as in "
        "'y ~ a + b', and put arithmetic inside I()."
    )
