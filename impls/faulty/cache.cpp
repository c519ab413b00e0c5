#include "catspec/impls/faulty/cache.h"

#include "catspec/impls/faulty/edits.h"

namespace catspec::faulty {
namespace {

// A read of a namespace is kept under that namespace and an empty name.
using Cache = std::map<Identifier, Reply>;

void evictRelation(Cache& cache, const Identifier& ident) {
  cache.erase(ident);
  cache.erase({ident.ns, ""});
}

void evictNamespace(Cache& cache, const Namespace& ns) {
  cache.erase({parentOf(ns), ""});
  auto entry = cache.lower_bound({ns, ""});
  while (entry != cache.end() && isWithin(entry->first.ns, ns)) {
    entry = cache.erase(entry);
  }
}

}  // namespace

Reply throughCache(Inner& inner, const Call& call, Op read, Stale stale) {
  Cache& cache = inner.notes.replies;
  const Operation& operation = describe(call.op);
  const bool onNamespace = operation.takes(args::kNamespace);
  if (call.op == read && !travelsInTime(call) && call.writePrivileges.empty()) {
    const auto [entry, isNew] =
        cache.try_emplace(onNamespace ? Identifier{call.ns, ""} : call.ident);
    if (isNew) {
      entry->second = inner(call);
    }
    return entry->second;
  }
  Reply reply = inner(call);
  if (call.op == Op::Reopen) {
    cache.clear();
  } else if (call.op == Op::InvalidateTable || call.op == Op::InvalidateView) {
    cache.erase(call.ident);
  } else if (operation.writes && !reply.error) {
    if (stale != Stale::Source) {
      onNamespace ? evictNamespace(cache, call.ns) : evictRelation(cache, call.ident);
    }
    if (stale != Stale::Target && operation.takes(args::kTo)) {
      evictRelation(cache, call.to);
    }
  }
  return reply;
}

Reply loadViaCacheEntry(Inner& inner, const Call& call, const Identifier& key, bool keepsMisses) {
  if (const auto entry = inner.notes.replies.find(key); entry != inner.notes.replies.end()) {
    return entry->second;
  }
  Reply reply = inner(call);
  if (!reply.error || (keepsMisses && reply.error == NoSuchTable)) {
    inner.notes.replies[key] = reply;
  }
  return reply;
}

}  // namespace catspec::faulty
