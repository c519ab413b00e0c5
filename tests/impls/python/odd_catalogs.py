"""PyIceberg catalogs with one peculiarity each, for `py-catalog-impl`."""

import os
import threading

from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.exceptions import CommitStateUnknownException


class NoisyCatalog(SqlCatalog):
    def list_namespaces(self, namespace=()):
        print("noise from Python")
        os.write(1, b"noise from native code\n")
        return super().list_namespaces(namespace)


class MeetingCatalog(SqlCatalog):
    """Answers only when two instances are asked at once, each with its own identity."""

    meeting = threading.Barrier(2, timeout=60)

    def load_namespace_properties(self, namespace):
        self.meeting.wait()
        return {"instance": str(id(self))}


class FailingCatalog(SqlCatalog):
    def commit_table(self, table, requirements, updates):
        super().commit_table(table, requirements, updates)
        raise CommitStateUnknownException("the reply was lost")

    def list_tables(self, namespace):
        raise KeyError(f"denied with {self.properties}")


class PartialCatalog:
    """Extends nothing, and has only the methods that make a table and read it."""

    def __init__(self, name, **properties):
        self._inner = SqlCatalog(name, **properties)
        self.create_namespace = self._inner.create_namespace
        self.load_namespace_properties = self._inner.load_namespace_properties
        self.create_table = self._inner.create_table

    def load_table(self, identifier):
        table = self._inner.load_table(identifier)
        table.catalog = self
        return table

    def list_namespaces(self):
        """Lacks the parameter for the parent."""
        return self._inner.list_namespaces()

    def list_tables(self, namespace):
        return self._iner.list_tables(namespace)  # a bug of the catalog's own
