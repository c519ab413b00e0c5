// The values in a commit that came from the catalog, and so differ each time that it is run.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "catspec/model/contract/iceberg/declarations.h"
#include "catspec/model/contract/step.h"

namespace catspec::iceberg {

/// The metadata in a reply that is a table or a view. It may be none.
SharedValue<Metadata> metadataIn(const Reply& reply);

/// The places that a call names for files: where they are, or are to be put.
std::vector<std::string> locationsIn(const Call& call);

/// The call with `rewrite` applied to each location, uuid and ETag, and `shift` to each time.
Call withRewritten(Call call, const std::function<void(std::string&)>& rewrite,
                   const std::function<void(std::int64_t&)>& shift);

/// Learns what the uuids, locations, ETags and times of a recorded run have become in a new one.
/// Of more than `kMostTexts`, it forgets the half that replies have not shown for the longest.
class Bindings {
 public:
  static constexpr std::size_t kMostTexts = 32'768;

  void learn(const Metadata& recorded, const Metadata& now);
  /// The same for the replies to one call, if both have metadata.
  void learn(const Step& recorded, const Reply& reply);

  /// The recorded call in terms of the new run. What lies under a location moves with it, and what
  /// has not been learned stays.
  [[nodiscard]] Call rebind(Call call) const;

  /// Whether it has learned what each location in the recorded call has become.
  [[nodiscard]] bool covers(const Call& call) const;

 private:
  /// False if nothing has been learned of the text.
  bool rebind(std::string& text) const;

  struct Bound {
    std::string text;
    /// How many texts had been learned before.
    std::uint64_t age = 0;
  };

  std::map<std::string, Bound, std::less<>> texts_;
  std::uint64_t learned_ = 0;
  std::int64_t lagMs_ = 0;
};

}  // namespace catspec::iceberg
