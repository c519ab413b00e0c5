"""A PyIceberg session on a REST server, which prints each result: URL FOLDER NAMESPACE"""

import sys
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
from pyiceberg.catalog.rest import RestCatalog
from pyiceberg.exceptions import CommitFailedException
from pyiceberg.table import Table
from pyiceberg.transforms import IdentityTransform
from pyiceberg.types import LongType

url, folder, ns = sys.argv[1:]
catalog = RestCatalog("c", uri=url, token="sesame-of-the-session")
rows = pa.table({"x": [1, 2], "tags": [["a"], []]})


def show(call, *arguments, **keywords):
    try:
        result = call(*arguments, **keywords)
        result = repr((result.name(), result.schema()) if isinstance(result, Table) else result)
    except Exception as error:
        result = type(error).__name__
    print(call.__name__, result.replace(ns, "NS"))


def create(name, **keywords):
    location = f"file://{folder}/{ns}/{len(catalog.list_tables(ns))}"
    return catalog.create_table((ns, name), rows.schema, location, **keywords)


def append_until_it_commits(_):
    while True:
        try:
            return RestCatalog("c", uri=url).load_table((ns, "busy")).append(rows)
        except CommitFailedException:
            pass


show(catalog.create_namespace, ns, {"k": "1", "gone": "2"})
show(catalog.create_namespace, ns)
show(catalog.create_namespace, (ns, "inner"))
show(catalog.list_namespaces, ns)
show(catalog.namespace_exists, (ns, "inner"))
show(catalog.namespace_exists, (ns, "missing"))
show(catalog.update_namespace_properties, ns, {"gone", "never"}, {"k": "3"})
show(lambda: catalog.load_namespace_properties(ns)["k"])

table = create("t", properties={"k": "v"})
stale = catalog.load_table((ns, "t"))
show(create, "t")
table.append(rows)
show(stale.append, rows)
first = table.current_snapshot().snapshot_id
with table.update_schema() as update:
    update.add_column("y", LongType())
with table.update_spec() as update:
    update.add_identity("x")
with table.update_sort_order() as update:
    update.asc("x", IdentityTransform())
table.append(rows)
table.delete("x = 1")
table.manage_snapshots().create_tag(first, "first").create_branch(first, "side").commit()
table.manage_snapshots().remove_tag("first").commit()
table.maintenance.expire_snapshots().by_id(table.snapshots()[1].snapshot_id).commit()
with table.transaction() as transaction:
    transaction.set_properties(other="w").remove_properties("k")
show(lambda: table.refresh().scan().to_arrow().to_pylist())
refs_only = RestCatalog("c", uri=url, **{"snapshot-loading-mode": "refs"})
show(lambda: len(refs_only.load_table((ns, "t")).snapshots()))

location = f"file://{folder}/{ns}/staged"
with catalog.create_table_transaction((ns, "staged"), rows.schema, location) as creation:
    creation.append(rows)
    show(catalog.table_exists, (ns, "staged"))
show(catalog.table_exists, (ns, "staged"))

create("busy")
with ThreadPoolExecutor(3) as pool:
    list(pool.map(append_until_it_commits, range(6)))
show(lambda: len(catalog.load_table((ns, "busy")).scan().to_arrow()))

show(create, "A b/é")
show(catalog.load_table, (ns, "A b/é"))
show(catalog.rename_table, (ns, "t"), (ns, "inner", "u"))
show(catalog.rename_table, (ns, "staged"), (ns, "busy"))
show(catalog.load_table, (ns, "t"))
show(catalog.drop_namespace, (ns, "inner"))
show(catalog.drop_table, (ns, "inner", "u"))
show(catalog.register_table, (ns, "again"), table.metadata_location)
show(catalog.list_views, ns)
show(catalog.view_exists, (ns, "v"))
show(lambda: sorted(catalog.list_tables(ns)))
for name in sorted(catalog.list_tables(ns)):
    show(catalog.drop_table, name)
show(catalog.purge_table, (ns, "again"))
show(catalog.drop_namespace, (ns, "inner"))
show(catalog.drop_namespace, ns)
