"""The jobs in ClickHouse's SQL."""

import sys

import chdb

from bench.peers import PARTS

LINES = "file({input}, LineAsString)"
SCORES = "file({input}, CSV, 'team String, player String, score Int32')"
COUNTS = f"""
    SELECT arrayJoin(splitByWhitespace(line)) AS word, count() AS n FROM {LINES}
    GROUP BY word ORDER BY word"""
TO_TSV = "INTO OUTFILE {output} FORMAT TSVRaw SETTINGS input_format_parallel_parsing = 0"


def _sum_by(key_type: str) -> str:
    return f"""
        SELECT key, sum(amount) FROM file({{input}}, TSV, 'key {key_type}, amount Int64')
        GROUP BY key ORDER BY key {TO_TSV}, precise_float_parsing = 1"""


QUERIES = {
    "wordcount": f"{COUNTS} {TO_TSV}",
    "wordcount_in_parts": f"""
        INSERT INTO FUNCTION file(concat({{output}}, '/{{{{_partition_id}}}}'), TSVRaw)
        PARTITION BY cityHash64(word) % {PARTS} {COUNTS}
        SETTINGS input_format_parallel_parsing = 0, output_format_parallel_formatting = 0""",
    "count_lines": f"SELECT line, count() FROM {LINES} GROUP BY line ORDER BY line {TO_TSV}",
    "running_total": f"""
        SELECT word, n, sum(n) OVER (ORDER BY word ROWS UNBOUNDED PRECEDING) FROM ({COUNTS})
        ORDER BY word {TO_TSV}""",
    "sum_by_integer": _sum_by("Int64"),
    "sum_by_float": _sum_by("Float64"),
    # Numbers alone rule out nearly every row, so few strings are compared.
    "top_per_group": f"""
        SELECT team, player, score FROM {SCORES} AS scores JOIN (
            SELECT team, -arrayMax(groupArraySorted(3)(-score)) AS third FROM {SCORES} GROUP BY team
        ) AS cuts USING team
        WHERE score >= third ORDER BY team, score DESC, player LIMIT 3 BY team {TO_TSV}""",
    "sort": f"""
        SELECT line FROM {LINES} ORDER BY line
        INTO OUTFILE {{output}} FORMAT LineAsString""",
    # ClickHouse sorts by one integer faster than by two columns.
    "people": """
        SELECT concat(toString(salary), ' ', toString(age), ' ', name)
        FROM file({input}, TSV, 'name String, age UInt8, salary Int32')
        ORDER BY toInt32(age - salary * 256)
        INTO OUTFILE {output} FORMAT LineAsString
        SETTINGS max_block_size = 2000000""",
    "mean": """
        SELECT city, avg(price) FROM file({input}, CSVWithNames, 'city String, price Float64')
        GROUP BY city ORDER BY city
        """
    + TO_TSV,
    "reduce_side_join": """
        SELECT o.id, c.name, o.amount
        FROM file({last_input}, CSVWithNames, 'id Int32, customer Int32, amount String') AS o
        JOIN file({input}, CSVWithNames, 'id Int32, name String') AS c ON o.customer = c.id
        """
    + TO_TSV,
}


def _limits(mebibytes: int) -> str:
    """ClickHouse fails at the limit, so it must spill well before, and merge in small blocks."""
    limit = mebibytes << 20
    return f"""SET max_memory_usage = {limit},
        max_bytes_before_external_sort = {limit // 3}, max_bytes_ratio_before_external_sort = 0,
        max_bytes_before_external_group_by = {limit // 3},
        max_bytes_ratio_before_external_group_by = 0,
        max_block_size = 4096, prefer_external_sort_block_bytes = 131072,
        temporary_files_buffer_size = 65536, temporary_files_codec = 'NONE',
        input_format_parallel_parsing = 0;"""


if __name__ == "__main__":
    job, memory, *sources, target = sys.argv[1:]
    paths = {"input": sources[0], "last_input": sources[-1], "output": target}
    query = QUERIES[job].format_map({name: repr(path) for name, path in paths.items()})
    if int(memory):
        chdb.query(_limits(int(memory)) + query, path=f"{target}.spill")
    else:
        chdb.query(query)
