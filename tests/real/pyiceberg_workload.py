"""Records a workload on any supported PyIceberg: pyiceberg_workload.py FOLDER TRACE"""

import sys

import pyarrow as pa
from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.types import LongType

import catspec_bridge

folder, trace = sys.argv[1:]
plain = SqlCatalog("c", uri=f"sqlite:///{folder}/catalog.db", warehouse=f"file://{folder}")
catalog = catspec_bridge.record(plain, trace)
rows = pa.table({"x": [1]})

catalog.create_namespace("a")
table = catalog.create_table("a.t", rows.schema)
table.append(rows)
with table.update_schema() as update:
    update.add_column("y", LongType())
catalog.load_table(table.name())
with catalog.create_table_transaction("a.u", rows.schema) as creation:
    creation.set_properties(k="v")
catalog.rename_table(table.name(), "a.v")
catalog.drop_table("a.u")
catalog.list_tables("a")
