"""The variables of a model, such as `carat`, `log(x)` or `I(x - mean(x))`, and their values.

A variable is evaluated here rather than by `eval`, so that only two kinds of function can occur:
those that work row by row, and those whose summary of the data is remembered from the fit.
Either way, a prediction does not depend on which other rows are predicted with it.
"""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lecture_lib.basics.errors import InputError, check_count, listed, unknown
from lecture_lib.inputs.columns import Column, in_formula, level_name

Memory = dict[ast.AST, Any]  # what each summarising call learned from the fitted data

OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide,
    ast.Pow: np.power, ast.Mod: np.mod, ast.USub: np.negative, ast.UAdd: np.positive,
    ast.Lt: np.less, ast.LtE: np.less_equal, ast.Gt: np.greater, ast.GtE: np.greater_equal,
    ast.Eq: np.equal, ast.NotEq: np.not_equal,
    ast.And: np.logical_and, ast.Or: np.logical_or, ast.Not: np.logical_not,
}  # fmt: skip


def _of_one(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Take exactly one argument: numpy would overwrite a second with the result."""
    return lambda x: function(x)


def _log(x: Any, base: float | None = None) -> Any:
    return np.log(x) if base is None else np.log(x) / np.log(base)


ONE_ARGUMENT = "sqrt exp log2 log10 log1p expm1 abs sign floor sin cos tan"
ROW_BY_ROW: dict[str, Callable[..., Any]] = {
    **{name: _of_one(getattr(np, name)) for name in ONE_ARGUMENT.split()},
    "I": lambda x: x,
    "log": _log,
    "pmin": lambda x, y: np.minimum(x, y),
    "pmax": lambda x, y: np.maximum(x, y),
}
SUMMARIES: dict[str, Callable[..., Any]] = {
    **{name: _of_one(getattr(np, name)) for name in ["mean", "median", "min", "max", "sum"]},
    "sd": lambda x: np.std(x, ddof=1),
    "var": lambda x: np.var(x, ddof=1),
}


def _scale(learned: dict[str, Any], x: Any, center: Any = True, scale: Any = True) -> Any:
    """R's scale(): `center` and `scale` are each TRUE, FALSE or a number."""
    if not learned:
        shift = np.mean(x) if center is True else float(center)
        spread = np.sqrt(np.sum((x - shift) ** 2) / (len(x) - 1))
        learned.update(shift=shift, spread=spread if scale is True else float(scale or 1))
    return (x - learned["shift"]) / learned["spread"]


def _poly(learned: dict[str, Any], x: Any, degree: float = 1, raw: bool = False) -> Any:
    from formulaic.transforms import poly

    most = learned.setdefault("most", min(len(np.unique(x)) - 1, 50))
    degree = check_count("The degree of poly()", degree, 1, most)
    return np.asarray(poly(x, degree, raw=raw, _state=learned))


def _factor(learned: dict[str, Any], x: Any) -> Column:
    if isinstance(x, Column):
        return x
    distinct, codes = np.unique(x, return_inverse=True)
    values = np.where(np.isnan(x), np.nan, codes)
    found = Column("the factor", values, tuple(map(level_name, distinct[~np.isnan(distinct)])))
    return with_levels(found, learned.setdefault("levels", found.levels))


LEARNING: dict[str, Callable[..., Any]] = {
    "scale": _scale,
    "center": lambda learned, x: _scale(learned, x, scale=False),
    "poly": _poly,
    "factor": _factor,
    "as.factor": _factor,
    "C": _factor,
}
FUNCTIONS = [*ROW_BY_ROW, *SUMMARIES, *LEARNING]


def with_levels(column: Column, levels: tuple[str, ...]) -> Column:
    """Recode categories by the levels of the fit, which must include every one that occurs."""
    own = column.levels or ()
    codes = np.nan_to_num(column.values, nan=len(own)).astype(int)
    position = {level: i for i, level in enumerate(levels)}
    recoded = np.array([*(position.get(level, -1) for level in own), np.nan])[codes]
    if (recoded < 0).any():
        stranger = own[codes[np.argmax(recoded < 0)]]
        raise unknown(f"fitted category of {column.name} called", stranger, levels)
    return column._replace(values=recoded, levels=levels)


class Variable(NamedTuple):
    label: str  # as R would print it
    columns: tuple[str, ...]  # the columns of the data that it needs
    tree: ast.expr | None = None  # None for a column as it stands

    @classmethod
    def of_column(cls, name: str) -> "Variable":
        return cls(name, (name,))

    def factor_columns(self) -> set[str]:
        """The columns that are written as factor(column)."""
        return {
            argument.id
            for node in (ast.walk(self.tree) if self.tree else ())
            if isinstance(node, ast.Call) and LEARNING.get(_name(node)) is _factor
            for argument in node.args
            if isinstance(argument, ast.Name)
        }

    def evaluate(self, columns: Mapping[str, Column], memory: Memory) -> Any:
        """An array of numbers, with several columns for poly(), or a Column of categories."""
        if self.tree is None:
            column = columns[self.label]
            return column.values if column.levels is None else column
        with np.errstate(all="ignore"):  # the caller names the rows that have no value
            return _Evaluation(self.label, columns, memory).value(self.tree)


def _name(call: ast.Call) -> str:
    return getattr(call.func, "id", "")


@dataclass
class _Evaluation:
    label: str
    columns: Mapping[str, Column]
    memory: Memory

    def value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=bool() | str() as constant):
                return constant
            case ast.Constant(value=int() | float() as constant):
                return float(constant)
            case ast.Name(id=name):
                return Variable.of_column(name).evaluate(self.columns, self.memory)
            case ast.Call():
                return self.call(node)
            case ast.UnaryOp(op=op, operand=operand):
                return self.operate(op, self.value(operand))
            case (
                ast.BinOp(left=left, op=op, right=right)
                | ast.Compare(left=left, ops=[op], comparators=[right])
                | ast.BoolOp(op=op, values=[left, right])
            ):
                return self.operate(op, self.value(left), self.value(right))
            case ast.BoolOp(op=op, values=[first, *rest]):
                return self.operate(op, self.value(first), self.value(ast.BoolOp(op, rest)))
        raise self.unreadable()

    def operate(self, op: ast.AST, *operands: Any) -> Any:
        if type(op) not in OPERATORS:
            raise self.unreadable()
        match op, operands:
            case ast.Eq() | ast.NotEq(), (Column(levels=tuple(levels)) as column, category):
                if level_name(category) not in levels:
                    raise unknown(f"category of {column.name} called", category, levels)
                operands = (column.values, float(levels.index(level_name(category))))
        self.need_numbers(operands)
        result = np.asarray(OPERATORS[type(op)](*operands), dtype=float)
        for operand in operands:  # a comparison must not turn a missing value into FALSE
            result = np.where(np.isnan(operand), np.nan, result)
        return result[()]

    def call(self, node: ast.Call) -> Any:
        name = _name(node)
        if name in SUMMARIES and node in self.memory:
            return self.memory[node]
        arguments = [self.value(argument) for argument in node.args]
        options = {str(option.arg): self.value(option.value) for option in node.keywords}
        if LEARNING.get(name) is not _factor:
            self.need_numbers(arguments)
        try:
            if name in LEARNING:
                return LEARNING[name](self.memory.setdefault(node, {}), *arguments, **options)
            if name in SUMMARIES:
                return self.memory.setdefault(node, SUMMARIES[name](*arguments, **options))
            return ROW_BY_ROW[name](*arguments, **options)
        except TypeError:
            raise InputError(f"In {self.label}, {name}() does not take these arguments.") from None

    def need_numbers(self, operands: Any) -> None:
        for operand in operands:
            if isinstance(operand, Column):
                raise InputError(
                    f"{self.label} does arithmetic on {operand.name!r}, which holds the "
                    f"categories {listed(operand.levels or (), 5)}. Use the column as it is."
                )
            if isinstance(operand, str):
                raise InputError(
                    f"In {self.label}, {operand!r} is text. To name a column, write "
                    f"{in_formula(operand)} without quotes."
                )

    def unreadable(self) -> InputError:
        return InputError(
            f"{self.label} cannot be used in a formula. Compute it as a new column of the data."
        )
