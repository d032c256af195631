"""Vector registers for numba: one number for each of LANES shoes, in float64 or int64.

Left to itself the compiler keeps running sums in memory and prefers half-width vectors. These few
operations say exactly what is meant, and LLVM maps them to whatever registers the machine has.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding, ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model

from odds.batch.cache import MendingCache

Function = TypeVar("Function", bound=Callable[..., Any])


def _has_wide_registers() -> bool:
    """Whether numba compiles for AVX-512, as it does where it can unless it is told otherwise."""
    if numba.config.CPU_FEATURES is not None:
        return "+avx512f" in numba.config.CPU_FEATURES.split(",")
    try:
        return bool(binding.get_host_cpu_features().get("avx512f"))
    except RuntimeError:
        return False


# A running sum of this many lanes takes four registers. The kernel's two make the eight chains of
# multiply-adds that keep a core busy.
LANES = 32 if _has_wide_registers() else 16


def compiled(function: Function) -> Function:
    """Compile on first use, free of the GIL, and keep the machine code between runs if possible."""
    dispatcher = numba.njit(function, nogil=True, error_model="numpy")
    with suppress(RuntimeError):  # Neither the install nor the user's cache folder can be written.
        # This is what `cache=True` does, but that has no way to name a class.
        dispatcher._cache = MendingCache(function)  # noqa: SLF001
    return cast(Function, dispatcher)


class _Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"{LANES} lanes of {dtype}")


class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, LANES))


register_model(_Lanes)(_LanesModel)


def _row_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table_type, row_type = signature.args[:2]
    table = context.make_array(table_type)(context, builder, arguments[0])
    row = context.cast(builder, arguments[1], row_type, types.intp)
    rows = builder.bitcast(
        table.data, context.get_value_type(_Lanes(table_type.dtype)).as_pointer()
    )
    return builder.gep(rows, [row])


def _load(typing: Any, table: Any, row: Any) -> Any:
    """`table[row]`, for a table of shape (n, LANES)."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row_address(context, builder, signature, arguments), align=8)

    return _Lanes(table.dtype)(table, row), build


def _store(typing: Any, table: Any, row: Any, lanes: Any) -> Any:
    """`table[row] = lanes`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row_address(context, builder, signature, arguments), align=8)

    return types.void(table, row, lanes), build


def _spread(typing: Any, number: Any) -> Any:
    """The number in every lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        empty = context.get_value_type(signature.return_type)(ir.Undefined)
        first = builder.insert_element(empty, arguments[0], cgutils.int32_t(0))
        return builder.shuffle_vector(first, empty, ir.VectorType(cgutils.int32_t, LANES)(None))

    return _Lanes(number)(number), build


def _times(typing: Any, left: Any, right: Any) -> Any:
    """`left * right`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if left.dtype == types.float64:
            return builder.fmul(*arguments, flags=["contract"])
        return builder.mul(*arguments)

    return left(left, right), build


def _plus(typing: Any, left: Any, right: Any) -> Any:
    """`left + right`. It fuses with `times` into one multiply-add."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if left.dtype == types.float64:
            return builder.fadd(*arguments, flags=["contract"])
        return builder.add(*arguments)

    return left(left, right), build


load, store, spread, times, plus = map(intrinsic, (_load, _store, _spread, _times, _plus))
