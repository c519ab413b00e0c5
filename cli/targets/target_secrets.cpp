#include "catspec/cli/targets/target_secrets.h"

#include <cstdlib>
#include <set>
#include <utility>

#include "catspec/cli/targets/target_table.h"

namespace catspec::cli {

Secrets secretsOf(const Target& target) {
  const std::vector<std::string>& named = target.options().config.secrets;
  Secrets secrets(named.begin(), named.end());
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

std::string withoutNamedSecrets(const std::string& value, const Target& target) {
  const std::vector<std::string>& named = target.options().config.secrets;
  return named.empty() ? value : scrubSecrets(value, {named.begin(), named.end()});
}

std::string maskedArgument(const Target& target) {
  // A long secret is also masked where nothing marks it as one. A short one is there by chance.
  constexpr std::size_t kShortestRepeated = 8;
  Secrets secrets = secretsOf(target);
  const std::string masked = target.type().maskArgument(target.argument(), secrets);
  std::erase_if(secrets, [](const std::string& it) { return it.size() < kShortestRepeated; });
  return withoutNamedSecrets(scrubSecrets(masked, secrets), target);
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
