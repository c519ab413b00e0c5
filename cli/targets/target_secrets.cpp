#include "catspec/cli/targets/target_secrets.h"

#include <cstdlib>
#include <set>
#include <utility>

#include "catspec/cli/targets/target_table.h"

namespace catspec::cli {

Secrets secretsOf(const Target& target) {
  Secrets secrets;
  target.type().maskArgument(target.argument(), secrets);
  SessionOptions session = target.sessionOptions();
  maskSecrets(session.catalogOptions, secrets);
  maskSecrets(session.confinement.tableProperties, secrets);
  for (const std::string& jars : target.options().jars) {
    maskCredentials(jars, &secrets);
  }
  for (const std::string& name : target.type().secretVariables) {
    const char* const value = std::getenv(name.c_str());
    Properties variable{{name, value == nullptr ? "" : value}};
    maskSecrets(variable, secrets);
  }
  return secrets;
}

std::string maskedArgument(const Target& target) {
  // A long secret is also masked where nothing marks it as one. A short one is there by chance.
  constexpr std::size_t kShortestRepeated = 8;
  Secrets secrets = secretsOf(target);
  const std::string masked = target.type().maskArgument(target.argument(), secrets);
  std::erase_if(secrets, [](const std::string& it) { return it.size() < kShortestRepeated; });
  return scrubSecrets(masked, secrets);
}

Reply ScrubbedCatalog::answer(const Call& call) {
  try {
    Reply reply = inner_->answer(call);
    reply.message = scrubSecrets(reply.message, secrets_);
    return reply;
  } catch (const TargetError& error) {
    throw TargetError(scrubSecrets(error.what(), secrets_));
  }
}

std::unique_ptr<Catalog> ScrubbedCatalog::connect() {
  return openScrubbed(secrets_, [this] { return inner_->connect(); });
}

std::unique_ptr<Catalog> openScrubbed(const Secrets& secrets,
                                      const std::function<std::unique_ptr<Catalog>()>& open) {
  if (secrets.empty()) {
    return open();
  }
  try {
    std::unique_ptr<Catalog> catalog = open();
    return catalog ? std::make_unique<ScrubbedCatalog>(std::move(catalog), secrets) : nullptr;
  } catch (const TargetError& error) {
    throw TargetError(scrubSecrets(error.what(), secrets));
  }
}

}  // namespace catspec::cli
