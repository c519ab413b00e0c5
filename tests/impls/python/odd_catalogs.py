"""PyIceberg catalogs with one peculiarity each, for `py-catalog-impl`."""

import os
import threading
import time

from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.exceptions import CommitStateUnknownException

LOCK = threading.RLock()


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


class HastyCatalog(SqlCatalog):
    """Reads a namespace's properties, and writes them all back a while later."""

    def update_namespace_properties(self, namespace, removals=None, updates=None):
        properties = self.load_namespace_properties(namespace) | updates
        time.sleep(0.02)
        with LOCK:
            stale = self.load_namespace_properties(namespace).keys() - properties.keys()
            return super().update_namespace_properties(namespace, stale, properties)


class OrderlyCatalog(HastyCatalog):
    """Its writes take turns."""

    def update_namespace_properties(self, namespace, removals=None, updates=None):
        with LOCK:
            return super().update_namespace_properties(namespace, removals, updates)

    def create_namespace(self, namespace, properties):
        with LOCK:
            super().create_namespace(namespace, properties)


class CachingCatalog(SqlCatalog):
    """Keeps its first answer for a namespace's properties."""

    def load_namespace_properties(self, namespace):
        known = vars(self).setdefault("known", {})
        return known.setdefault(namespace, super().load_namespace_properties(namespace))
