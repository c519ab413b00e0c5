#include "catspec/properties/generate/sequence_builder.h"

#include "catspec/properties/session/took_effect.h"

namespace catspec {

SequenceBuilder::SequenceBuilder(Sequence& sequence, Experience& experience, Dice& dice)
    : sequence_(sequence),
      experience_(experience),
      dice_(dice),
      pool_(sequence.session(), experience.tastes, dice),
      contents_(sequence.session(), experience.tastes, dice) {
  contents_.learnMetadataColumns(experience.metadataColumns);
}

Proposal SequenceBuilder::aim(Op op, std::size_t subject, bool travels) const {
  Proposal proposal{.call = {.op = op}, .subject = subject, .situation = Situation(op, travels)};
  const PooledName& pooled = pool_[subject];
  if (pooled.isNamespace()) {
    proposal.call.ns = pooled.ident.ns;
  } else {
    proposal.call.ident = pooled.ident;
  }
  pool_.describe(subject, 0, true, proposal.situation);
  return proposal;
}

bool SequenceBuilder::avoids(const Proposal& proposal) {
  const float risk = experience_.novelty.risk(proposal.situation);
  return risk > 0.3F && dice_.chance(static_cast<unsigned>(60 + 35 * risk));
}

const Reply* SequenceBuilder::perform(Proposal proposal) {
  const Op op = proposal.call.op;
  if (!offers(op) || sequence_.isCorrupted()) {
    return nullptr;
  }
  const Reply& reply = sequence_.run(std::move(proposal.call));
  const Verdict& verdict = sequence_.lastVerdict();
  // A call that was declined has shown little of its situation. It counts now and then, lest the
  // search keep to what is always declined.
  const unsigned rarity =
      !verdict.refused || dice_.chance(30) ? experience_.novelty.meet(proposal.situation) : 0;
  if (describe(op).writes) {
    lastWrite_ = {op,
                  tookEffect(sequence_.steps().back()),
                  proposal.subject,
                  proposal.target,
                  proposal.situation,
                  rarity};
    if (verdict.refused || reply.error == ErrorClass::Unknown || lastWrite_.tookEffect) {
      experience_.tastes.learn(proposal.traits, lastWrite_.tookEffect);
    }
  }
  if (verdict.violation && verdict.violation->corrupting &&
      verdict.violation->signature.op == lastWrite_.op) {
    experience_.novelty.burn(lastWrite_.situation);
  }
  if (const auto* table = reply.get<Table>();
      table != nullptr && experience_.metadataColumns.empty()) {
    experience_.metadataColumns = table->metadataColumns;
  }
  pool_.follow(sequence_, proposal.subject);
  return &reply;
}

Entry SequenceBuilder::entryAt(std::size_t index) const {
  return sequence_.judge().state().lookup(pool_[index].key);
}

}  // namespace catspec
