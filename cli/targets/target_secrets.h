// The credentials that a target and its flags may spell out.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "catspec/cli/targets/target.h"
#include "catspec/model/contract/catalog.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::cli {

/// The secrets in a target, its flags and the variables that it logs in with.
Secrets secretsOf(const Target& target);

/// A value of a flag, without the secrets that the config file takes from the environment.
std::string withoutNamedSecrets(const std::string& value, const Target& target);

/// What follows the target's colon, with its secrets masked.
std::string maskedArgument(const Target& target);

[[deprecated("use maskCommand")]] inline std::string maskTarget(std::string_view target,
                                                                Secrets& found) {
  return maskCommand(target, found);
}

/// Takes secrets out of the messages of replies and failures, and passes all else on.
class ScrubbedCatalog final : public Catalog {
 public:
  ScrubbedCatalog(std::unique_ptr<Catalog> inner, Secrets secrets)
      : inner_(std::move(inner)), secrets_(std::move(secrets)) {}

  Reply answer(const Call& call) override;
  std::unique_ptr<Catalog> connect() override;

  [[nodiscard]] Catalog& inner() const { return *inner_; }

 private:
  std::unique_ptr<Catalog> inner_;
  Secrets secrets_;
};

/// What `open` gives, or throws, without `secrets` in the messages of its replies and failures.
std::unique_ptr<Catalog> openScrubbed(const Secrets& secrets,
                                      const std::function<std::unique_ptr<Catalog>()>& open);

}  // namespace catspec::cli
