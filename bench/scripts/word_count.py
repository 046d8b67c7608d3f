"""The tutorials' word count, as `word_count.py map` or `reduce`."""

import sys


def map_lines() -> None:
    for line in sys.stdin:
        for word in line.split():
            print(f"{word}\t1")


def reduce_lines() -> None:
    current, total = None, 0
    for line in sys.stdin:
        word, count = line.split("\t")
        if word != current:
            if current is not None:
                print(f"{current}\t{total}")
            current, total = word, 0
        total += int(count)
    if current is not None:
        print(f"{current}\t{total}")


if __name__ == "__main__":
    {"map": map_lines, "reduce": reduce_lines}[sys.argv[1]]()
