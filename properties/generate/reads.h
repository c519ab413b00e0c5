// Reading back: spending reads where a fault would show.
#pragma once

#include <span>

#include "catspec/properties/generate/sequence_builder.h"

namespace catspec {

/// The plain reads that can be aimed at a name, the more telling ones twice.
std::span<const Op> readsOf(const PooledName& pooled);

/// Whether such a read can be made and judged on this catalog.
bool mayRead(const SequenceBuilder& builder, Op op);

/// Makes a read, and often the same read of the name that is akin to its subject.
void readWithRelatedName(SequenceBuilder& builder, Proposal read);

/// Loads what the last write named, by the kind that is there or that the write was meant for.
void readSubjects(SequenceBuilder& builder);

/// One read of the last write's subject, a bystander, a parent or an absent name: whichever is in
/// the most novel situation.
void readAround(SequenceBuilder& builder);

/// Reads a name that a write is about to touch, or its parent, to warm any cache. Gives the read,
/// which is one that has not lately come before such a write unless `evenIfStale`. A write that is
/// bound to fail gets none.
std::optional<Proposal> readBefore(SequenceBuilder& builder, const Proposal& write,
                                   bool evenIfStale);

/// Makes that read again, after the write.
void readAgain(SequenceBuilder& builder, const Proposal& read);

/// Lists the namespaces that have been used, and loads every table and view.
void readEverything(SequenceBuilder& builder);

// Former names.
[[deprecated]] inline constexpr auto& readWithItsTwin = readWithRelatedName;

}  // namespace catspec
