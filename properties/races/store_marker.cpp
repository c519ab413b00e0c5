#include "catspec/properties/races/store_marker.h"

#include "catspec/model/contract/printable.h"
#include "catspec/model/contract/roles.h"
#include "catspec/properties/races/plain_objects.h"

namespace catspec::races {

StoreMarker::StoreMarker(Clients& clients) : sequence_(clients) {
  const auto make = [this](const Call& making, const Call& look) {
    if (sequence_.admits(making) && sequence_.admits(look) && sequence_.setUp(0, {&making, 1})) {
      looks_.push_back(look);
    }
  };
  for (const Call& call : homeSetUp(clients.session())) {
    make(call, calls::on(Op::NamespaceExists, call.ns));
  }
  const Keyspace keyspace = plainestKeyspace(clients.session());
  make(createMarked(opFor(Role::Creates, keyspace), atHome("t"), 0),
       calls::at(opFor(Role::Loads, keyspace), atHome("t")));
}

std::optional<std::string> StoreMarker::whyMissedBy(int client) {
  constexpr std::size_t kLongestMessage = 300;
  std::string told = "nothing could be made";
  for (const Call& look : looks_) {
    const Reply& reply = *sequence_.inTurn(client, look).reply;
    const bool* const exists = reply.get<bool>();
    if (!reply.error && (exists == nullptr || *exists)) {
      return std::nullopt;
    }
    told = std::string(nameOf(look.op)) + " gave " +
           std::string(reply.error ? nameOf(*reply.error) : "false") +
           (reply.message.empty() ? "" : " (" + printable(reply.message, kLongestMessage) + ")");
  }
  return told;
}

}  // namespace catspec::races
