"""The jobs in DuckDB's SQL."""

import sys

import duckdb

from bench.peers import PARTS

PLAIN = "quote = '', escape = '', header = false, auto_detect = false"
# No input holds the byte 1, so each line is one column. An empty line is NULL.
LINES = f"read_csv($input, columns = {{'line': 'VARCHAR'}}, delim = '\x01', {PLAIN})"
PEOPLE = f"""read_csv($input, delim = '\t', {PLAIN},
    columns = {{'name': 'VARCHAR', 'age': 'UTINYINT', 'salary': 'INTEGER'}})"""
CSV = "header = true, auto_detect = false"
SALES = f"""read_csv($input, {CSV},
    columns = {{'id': 'INTEGER', 'city': 'VARCHAR', 'price': 'DOUBLE'}})"""
CUSTOMERS = f"read_csv($input, {CSV}, columns = {{'id': 'INTEGER', 'name': 'VARCHAR'}})"
ORDERS = f"""read_csv($last_input, {CSV},
    columns = {{'id': 'INTEGER', 'customer': 'INTEGER', 'amount': 'VARCHAR'}})"""
SCORES = f"""read_csv($input, {PLAIN},
    columns = {{'team': 'VARCHAR', 'player': 'VARCHAR', 'score': 'INTEGER'}})"""
COUNTS = f"""SELECT word, count(*) AS n
    FROM (SELECT unnest(string_split(replace(line, '\t', ' '), ' ')) AS word FROM {LINES})
    WHERE word <> '' GROUP BY word"""
TABS = "DELIMITER '\t'"


def _sum_by(key_type: str) -> str:
    columns = f"{{'key': '{key_type}', 'amount': 'INTEGER'}}"
    return f"""SELECT key, sum(amount)::BIGINT
        FROM read_csv($input, delim = '\t', {PLAIN}, columns = {columns})
        GROUP BY key ORDER BY key"""


# Each job's query, and the options for its output.
QUERIES = {
    "wordcount": (f"{COUNTS} ORDER BY word", TABS),
    "wordcount_in_parts": (
        f"SELECT *, hash(word) % {PARTS} AS part FROM ({COUNTS}) ORDER BY part, word",
        f"{TABS}, PARTITION_BY part",
    ),
    "count_lines": (f"SELECT line, count(*) FROM {LINES} GROUP BY line ORDER BY line", TABS),
    "running_total": (
        f"""SELECT word, n, (sum(n) OVER (ORDER BY word ROWS UNBOUNDED PRECEDING))::BIGINT
        FROM ({COUNTS}) ORDER BY word""",
        TABS,
    ),
    "sum_by_integer": (_sum_by("BIGINT"), TABS),
    "sum_by_float": (_sum_by("DOUBLE"), TABS),
    "top_per_group": (
        f"""SELECT team, best.player, -best.negated FROM (
            SELECT team, unnest(min({{'negated': -score, 'player': player}}, 3)) AS best
            FROM {SCORES} GROUP BY team)
        ORDER BY team, best.negated, best.player""",
        TABS,
    ),
    # Java's split drops trailing empty pieces, but gives one for an empty line.
    "wordcount_classic": (
        f"""SELECT word, count(*)
        FROM (SELECT unnest(string_split(rtrim(coalesce(line, ''), ' '), ' ')) AS word
              FROM {LINES} WHERE line IS NULL OR rtrim(line, ' ') <> '')
        GROUP BY word ORDER BY word""",
        TABS,
    ),
    "sort": (f"SELECT line FROM {LINES} ORDER BY line", TABS),
    "people": (
        f"SELECT salary, age, name FROM {PEOPLE} ORDER BY salary DESC, age",
        "DELIMITER ' '",
    ),
    "mean": (f"SELECT city, avg(price) FROM {SALES} GROUP BY city ORDER BY city", TABS),
    "reduce_side_join": (
        f"SELECT o.id, name, amount FROM {ORDERS} o JOIN {CUSTOMERS} c ON o.customer = c.id",
        TABS,
    ),
}

if __name__ == "__main__":
    job, memory, *sources, target = sys.argv[1:]
    query, options = QUERIES[job]
    query = query.replace("$input", repr(sources[0])).replace("$last_input", repr(sources[-1]))
    duckdb.execute("SET enable_progress_bar = false; SET preserve_insertion_order = false")
    if int(memory):
        duckdb.execute(
            f"SET memory_limit = '{memory}MiB'; SET temp_directory = {target + '.spill'!r}"
        )
    duckdb.execute(f"""
        COPY ({query}) TO {target!r}
        (FORMAT csv, HEADER false, {options}, QUOTE '', ESCAPE '')""")
