"""The jobs as Polars' lazy queries."""

import sys
from collections.abc import Callable
from functools import partial

import polars as pl

from bench.peers import PARTS


def wordcount(source: str) -> pl.LazyFrame:
    words = pl.col("line").str.replace_all("\t", " ", literal=True).str.split(" ").explode()
    return (
        pl.scan_lines(source, name="line")
        .select(word=words)
        .filter(pl.col("word") != "")
        .group_by("word")
        .len()
        .sort("word")
    )


def count_lines(source: str) -> pl.LazyFrame:
    return pl.scan_lines(source, name="line").group_by("line").len().sort("line")


def running_total(source: str) -> pl.LazyFrame:
    return wordcount(source).with_columns(total=pl.col("len").cum_sum())


def _scan(source: str, separator: str, **columns: pl.DataType) -> pl.LazyFrame:
    return pl.scan_csv(
        source, has_header=False, separator=separator, quote_char=None, schema=pl.Schema(columns)
    )


def sum_by(key_type: pl.DataType, source: str) -> pl.LazyFrame:
    return _scan(source, "\t", key=key_type, amount=pl.Int64()).group_by("key").sum().sort("key")


def top_per_group(source: str) -> pl.LazyFrame:
    rows = _scan(source, ",", team=pl.String(), player=pl.String(), score=pl.Int32())
    # Numbers alone rule out nearly every row, so few strings are compared.
    candidates = rows.filter(pl.col("score") >= pl.col("score").top_k(3).min().over("team"))
    in_order = candidates.sort("team", "score", "player", descending=[False, True, False])
    return in_order.group_by("team", maintain_order=True).head(3)


def sort(source: str) -> pl.LazyFrame:
    return pl.scan_lines(source, name="line").sort("line")


def people(source: str) -> pl.LazyFrame:
    rows = _scan(source, "\t", name=pl.String(), age=pl.UInt8(), salary=pl.Int32())
    # Polars sorts by one integer faster than by two columns.
    order = pl.col("age") - pl.col("salary") * 256
    return rows.sort(order).select("salary", "age", "name")


def mean(source: str) -> pl.LazyFrame:
    schema = pl.Schema({"id": pl.Int32(), "city": pl.String(), "price": pl.Float64()})
    sales = pl.scan_csv(source, schema=schema)
    return sales.group_by("city").agg(pl.col("price").mean()).sort("city")


def join(customer_file: str, order_file: str) -> pl.LazyFrame:
    customer = pl.Schema({"id": pl.Int32(), "name": pl.String()})
    order = pl.Schema({"id": pl.Int32(), "customer": pl.Int32(), "amount": pl.String()})
    customers = pl.scan_csv(customer_file, schema=customer)
    orders = pl.scan_csv(order_file, schema=order)
    return orders.join(customers, left_on="customer", right_on="id").select("id", "name", "amount")


# Each job's query, and the separator of its output.
QUERIES: dict[str, tuple[Callable[..., pl.LazyFrame], str]] = {
    "wordcount": (wordcount, "\t"),
    "wordcount_in_parts": (wordcount, "\t"),
    "count_lines": (count_lines, "\t"),
    "running_total": (running_total, "\t"),
    "sum_by_integer": (partial(sum_by, pl.Int64()), "\t"),
    "sum_by_float": (partial(sum_by, pl.Float64()), "\t"),
    "top_per_group": (top_per_group, "\t"),
    "sort": (sort, "\t"),
    "people": (people, " "),
    "mean": (mean, "\t"),
    "reduce_side_join": (join, "\t"),
}

if __name__ == "__main__":
    job, _memory, *sources, target = sys.argv[1:]
    query, separator = QUERIES[job]
    parts = pl.PartitionBy(target, key={"part": pl.col("word").hash() % PARTS}, include_key=False)
    sink = parts if job == "wordcount_in_parts" else target
    query(*sources).sink_csv(sink, separator=separator, include_header=False, quote_style="never")
