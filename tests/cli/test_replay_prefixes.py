"""Namespaces that nobody created, and that are only the first levels of another's name."""

import pytest
from trace_steps import EMPTY, at, create, on, replay

REST = {**EMPTY, "dialect": "iceberg-rest"}
MISSING = {"error": "NoSuchNamespace"}
WITHOUT_PARENTS = [
    on("listNamespaces", "", ok=[]),
    on("namespaceExists", "a", ok=False),
    create("a.b.t", ok=None),
    on("loadNamespaceMetadata", "a", **MISSING),
    on("listTables", "a", **MISSING),
    create("a.t", **MISSING),
    on("dropNamespace", "a", **MISSING),
    on("createNamespace", "a", ok=None),
    at("tableExists", "a.b.t", ok=True),
    on("dropNamespace", "a", error="NonEmptyNamespace"),
]


@pytest.mark.parametrize(
    "start",
    [
        [REST, on("createNamespace", "a.b", ok=None)],
        [REST, on("createNamespace", "a.b", error="Unknown")],
        [{"catspec": 1, "dialect": "iceberg-rest", "profile": {"prefixesExist": "no"}}],
    ],
    ids=["created", "reply-lost", "already-there"],
)
def test_in_rest_a_parent_need_not_exist_even_above_a_table(catspec, start):
    done = replay(catspec, [*start, *WITHOUT_PARENTS])
    assert (done.status, done.findings) == (0, []), done.output
    assert done.report["profile"]["prefixesExist"] == "no"


def test_once_it_is_created_it_is_held_to_that(catspec):
    lines = [REST, on("createNamespace", "a.b", ok=None), on("namespaceExists", "a", ok=False)]
    lines += [on("createNamespace", "a", ok=None), on("dropNamespace", "a", **MISSING)]
    assert [it["rule"] for it in replay(catspec, lines).findings] == ["namespace.drop-non-empty"]


def test_in_spark_an_empty_one_need_not_exist_though_it_is_listed(catspec):
    lines = [
        EMPTY,
        on("createNamespace", "a.b", ok=None),
        on("listNamespaces", "", ok=[["a"]]),
        on("namespaceExists", "a", ok=False),
        on("loadNamespaceMetadata", "a", **MISSING),
        on("listNamespaces", "a", ok=[["a", "b"]]),
        on("dropNamespace", "a", ok=False),
        on("namespaceExists", "a.b", ok=True),
    ]
    done = replay(catspec, lines)
    assert (done.status, done.findings) == (0, []), done.output
