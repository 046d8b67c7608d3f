"""The headline jobs with Spark's DataFrames, run as `spark-submit spark.py JOB INPUT OUTPUT`."""

import sys

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as f


def wordcount(spark: SparkSession, source: str) -> DataFrame:
    # Spark splits at a single character without a regular expression.
    words = f.explode(f.split(f.replace("value", f.lit("\t"), f.lit(" ")), " ")).alias("word")
    counts = spark.read.text(source).select(words).where("word != ''").groupBy("word").count()
    return counts.sort("word").select(f.concat_ws("\t", "word", "count"))


def sort(spark: SparkSession, source: str) -> DataFrame:
    return spark.read.text(source).sort("value")


def people(spark: SparkSession, source: str) -> DataFrame:
    rows = spark.read.csv(source, "name STRING, age INT, salary INT", sep="\t", quote="")
    # Spark's radix sort takes one integer, but not two columns.
    in_order = rows.sort(f.col("age") - f.col("salary") * 256)
    return in_order.select(f.concat_ws(" ", "salary", "age", "name"))


if __name__ == "__main__":
    job, source, target = sys.argv[1:]
    query = {"wordcount": wordcount, "sort": sort, "people": people}[job]
    query(SparkSession.builder.getOrCreate(), source).write.text(target)
