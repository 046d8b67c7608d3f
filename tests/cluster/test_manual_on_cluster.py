"""The pages of the manual that need a cluster work as written."""

import re

import pytest
from manual import PAGES, blocks, needs_cluster
from reader import Reader


@pytest.mark.parametrize("page", list(filter(needs_cluster, PAGES)), ids=lambda page: page.name)
def test_page_works_as_written(page, build_dir, tmp_path, cluster, hdfs_dir):
    """But in a directory of its own, since the developer may have followed the page too."""
    steps = [
        step._replace(text=re.sub(r"(?<=[ '])(?=(input|output)\b)", f"{hdfs_dir}/", step.text))
        for step in blocks(page)
    ]
    Reader(build_dir, tmp_path, cluster).follow(steps)
