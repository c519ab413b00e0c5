"""The state of rest_server.py, and what each route does to it."""

import re
import threading
import time
import uuid
from dataclasses import dataclass, field

from rest_errors import STRINGS, ApiError, conflict, members, missing, require, taken
from rest_tables import TableDraft, with_referenced_snapshots
from rest_views import ViewDraft

SEPARATOR = "\x1f"
DRAFTS = {"table": TableDraft, "view": ViewDraft}


@dataclass
class Request:
    kind: str
    ns: tuple
    name: str
    query: dict
    body: dict
    contended: bool = False


@dataclass
class Tagged:
    """The body of a reply, with its ETag."""

    body: dict
    etag: str


@dataclass(eq=False)
class MetadataFile:
    """One version of a table or a view."""

    kind: str
    metadata: dict
    previous: "MetadataFile | None" = field(default=None, repr=False)

    def __post_init__(self):
        self.number = self.previous.number + 1 if self.previous else 0
        self.name = f"{self.number:05}-{uuid.uuid4()}"
        folder = self.metadata["location"].rstrip("/")
        self.location = f"{folder}/metadata/{self.name}.metadata.json"

    def result(self):
        return {"metadata-location": self.location, "metadata": self.metadata}

    def reply(self, snapshots="all"):
        body = self.result()
        if self.kind == "view":
            return body
        if snapshots == "refs":
            body["metadata"] = with_referenced_snapshots(self.metadata)
        return Tagged(body, f'"{self.name}-{snapshots}"')


@dataclass
class Commit:
    """What a request asks of one table or view."""

    kind: str
    ns: tuple
    name: str
    requirements: list
    updates: list

    @property
    def creates(self):
        return any(name == "assert-create" for name, _ in self.requirements)

    def check(self, base):
        DRAFTS[self.kind].check(self.requirements, base and base.metadata)


def identifier(source):
    found = members(source, {"namespace": [str], "name": str})
    return tuple(found["namespace"]), found["name"]


def page_of(request, key, entries):
    """One page of `entries`, which are by name. A token holds the last name of its page."""
    names = sorted(entries)
    token = None
    if "pageToken" in request.query:
        if after := request.query["pageToken"]:
            last = bytes.fromhex(after[1:]).decode()
            names = [name for name in names if name > last]
        size = int(request.query.get("pageSize", 100))
        if len(names) > size:
            names = names[:size]
            token = "p" + names[-1].encode().hex()
    return {key: [entries[name] for name in names], "next-page-token": token}


class Catalog:
    """The state, and a method for each route, which gives the body or None. Hold `lock`."""

    def __init__(self, switches):
        self.switches = switches
        self.namespaces = {}
        # By namespace and then by name: the current MetadataFile.
        self.relations = {}
        # By location: every MetadataFile that was published and has not been purged.
        self.files = {}
        self.lock = threading.Lock()
        self.race_losers = 0
        self.race_window_seconds = 0.003

    def fail_if(self, fault):
        if fault in self.switches:
            raise ApiError(500, "RuntimeException", "something went wrong")

    def let_rivals_in(self):
        """Opens the window that a planted race needs."""
        self.lock.release()
        try:
            time.sleep(self.race_window_seconds)
        finally:
            self.lock.acquire()

    def implied(self):
        """The namespaces at or above a table or a view, which the specification wants listed."""
        if "no-implied-parents" not in self.switches:
            return set()
        filled = [ns for ns, contents in self.relations.items() if contents]
        return {ns[: depth + 1] for ns in filled for depth in range(len(ns))}

    def contents(self, ns):
        if ns not in self.namespaces and ns not in self.implied():
            raise missing("namespace", ns)
        return self.relations.setdefault(ns, {})

    def find(self, kind, ns, name):
        file = self.relations.get(ns, {}).get(name)
        if not file or file.kind != kind:
            raise missing(kind, name)
        return file

    def publish(self, ns, name, file):
        self.files[file.location] = self.relations[ns][name] = file
        return file

    def list_namespaces(self, request):
        parent = request.query.get("parent")
        parent = tuple(parent.split(SEPARATOR)) if parent else ()
        if parent:
            self.contents(parent)
        children = {ns[-1]: ns for ns in [*self.namespaces, *self.implied()] if ns[:-1] == parent}
        return page_of(request, "namespaces", children)

    def create_namespace(self, request):
        body = members(request.body, {"namespace": [str], "properties?": STRINGS})
        ns = tuple(body["namespace"])
        require(ns, "the namespace has no levels")
        if ns in self.namespaces:
            raise taken(ns)
        first = len(ns) if "no-implied-parents" in self.switches else 1
        for length in range(first, len(ns) + 1):
            self.namespaces.setdefault(ns[:length], {})
        self.namespaces[ns] = dict(body.get("properties", {}))
        return {"namespace": ns, "properties": self.namespaces[ns]}

    def load_namespace(self, request):
        self.contents(request.ns)
        return {"namespace": request.ns, "properties": self.namespaces.get(request.ns, {})}

    def drop_namespace(self, request):
        below = [ns for ns in self.namespaces if ns[:-1][: len(request.ns)] == request.ns]
        if self.contents(request.ns) or below or request.ns in self.implied():
            raise ApiError(409, "NamespaceNotEmptyException", f"not empty: {request.ns}")
        del self.namespaces[request.ns], self.relations[request.ns]

    def alter_namespace(self, request):
        body = members(request.body, {"updates?": STRINGS, "removals?": [str]})
        updates, removals = body.get("updates", {}), dict.fromkeys(body.get("removals", []))
        if updates.keys() & set(removals):
            raise ApiError(422, "UnprocessableEntityException", "a key is updated and removed")
        self.contents(request.ns)
        properties = self.namespaces.setdefault(request.ns, {})
        absent = [key for key in removals if properties.pop(key, None) is None]
        properties.update(updates)
        removed = [key for key in removals if key not in absent]
        return {"updated": list(updates), "removed": removed, "missing": absent}

    def list_relations(self, request):
        entries = {
            name: {"namespace": request.ns, "name": name}
            for name, file in self.contents(request.ns).items()
            if file.kind == request.kind
        }
        return page_of(request, "identifiers", entries)

    def create_relation(self, request):
        body = members(request.body, {"name": str, "stage-create?": bool})
        contents, name = self.contents(request.ns), body["name"]
        if request.kind == "table" and not re.fullmatch(r"\w+", name, re.ASCII):
            self.fail_if("500-for-odd-names")
        if request.kind == "table" and name in contents:
            self.fail_if("500-for-existing-table")
            self.race_losers += request.contended
            if request.contended and self.race_losers % 10 == 0:
                self.fail_if("500-for-race-losers")
        if name in contents:
            raise taken(name)
        metadata = DRAFTS[request.kind](None, self.switches).create(request.body)
        if request.kind == "table" and body.get("stage-create"):
            return {"metadata": metadata}
        return self.publish(request.ns, name, MetadataFile(request.kind, metadata)).reply()

    def register(self, request):
        body = members(request.body, {"name": str, "metadata-location": str, "overwrite?": bool})
        contents, name = self.contents(request.ns), body["name"]
        if name in contents:
            both_tables = request.kind == contents[name].kind == "table"
            if not (both_tables and body.get("overwrite")):
                raise taken(name)
        file = self.files.get(body["metadata-location"])
        found = file and file.kind == request.kind
        require(found, f"no {request.kind} metadata at {body['metadata-location']}")
        return self.publish(request.ns, name, file).reply()

    def unregister(self, request):
        self.find("table", request.ns, request.name)
        return self.relations[request.ns].pop(request.name).result()

    def load_relation(self, request):
        snapshots = request.query.get("snapshots", "all")
        require(snapshots in ("all", "refs"), f"snapshots is neither all nor refs: {snapshots}")
        if request.kind == "table" and request.name not in self.relations.get(request.ns, {}):
            self.fail_if("500-for-missing-table")
        return self.find(request.kind, request.ns, request.name).reply(snapshots)

    def read_commit(self, kind, ns, name, body):
        return Commit(kind, ns, name, *DRAFTS[kind].read_commit(body, self.switches))

    def base_of(self, commit):
        """The file that a commit starts from, or None if it creates its table."""
        if commit.creates:
            occupant = self.contents(commit.ns).get(commit.name)
            if occupant and occupant.kind == "view":
                raise conflict(f"a view has the name {commit.name}")
            return occupant
        return self.find(commit.kind, commit.ns, commit.name)

    def updated(self, commit, base):
        """The file that follows `base`, unpublished, or `base` if the commit changes nothing."""
        before = base and base.metadata
        if commit.kind == "view":
            draft = ViewDraft(before, self.switches)
        else:
            draft = TableDraft(before, self.switches, base and base.location)
        after = draft.apply(commit.updates)
        return base if after is before else MetadataFile(commit.kind, after, base)

    def commit(self, request):
        commit = self.read_commit(request.kind, request.ns, request.name, request.body)
        base = latest = self.base_of(commit)
        commit.check(base)
        if base and "requirements-checked-early" in self.switches:
            self.let_rivals_in()
            base = latest = self.base_of(commit)
        if base and "commit-overwrites-rival" in self.switches:
            self.let_rivals_in()
            latest = self.base_of(commit)
            commit.check(latest)
        file = self.updated(commit, base)
        return (latest if file is base else self.publish(commit.ns, commit.name, file)).reply()

    def commit_transaction(self, request):
        commits = [
            self.read_commit("table", *identifier(change.get("identifier")), change)
            for change in members(request.body, {"table-changes": [dict]})["table-changes"]
        ]
        writes = self.prepare(commits)
        if "torn-transactions" in self.switches:
            writes = self.one_by_one(commits)
        for write in writes:
            self.publish(*write)

    def prepare(self, commits):
        """What to publish, in order. A second commit to one table builds on the first."""
        pending, writes = {}, []
        for commit in commits:
            key = (commit.ns, commit.name)
            base = pending.get(key) or self.base_of(commit)
            commit.check(base)
            pending[key] = self.updated(commit, base)
            if pending[key] is not base:
                writes.append((*key, pending[key]))
        return writes

    def one_by_one(self, commits):
        for place, commit in enumerate(commits):
            if place:
                self.let_rivals_in()
            yield from self.prepare([commit])

    def drop_relation(self, request):
        purges = request.query.get("purgeRequested", "").lower() == "true"
        way = "drop-view" if request.kind == "view" else "purge" if purges else "plain-drop"
        if f"deny-{way}" in self.switches:
            raise ApiError(403, "ForbiddenException", f"{way} is switched off")
        file = self.find(request.kind, request.ns, request.name)
        del self.relations[request.ns][request.name]
        while file and way == "purge":
            self.files.pop(file.location, None)
            file = file.previous

    def rename(self, request):
        old_ns, old_name = identifier(request.body.get("source"))
        new_ns, new_name = identifier(request.body.get("destination"))
        file = self.find(request.kind, old_ns, old_name)
        contents = self.contents(new_ns)
        if new_name in contents:
            raise taken(new_name)
        contents[new_name] = file
        if request.kind == "view" or "rename-keeps-source" not in self.switches:
            del self.relations[old_ns][old_name]
