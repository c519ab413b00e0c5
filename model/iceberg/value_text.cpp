#include "catspec/model/iceberg/value_text.h"

#include <fmt/core.h>

namespace catspec::iceberg {
namespace {

/// The trace has the rest.
constexpr std::size_t kLongestCommit = 400;

/// The end of a location tells it from the others in a sequence.
std::string showPlace(const std::string& location) {
  const std::size_t last = location.rfind('/');
  return last == std::string::npos ? inQuotes(location) : inQuotes("…" + location.substr(last));
}

struct ShowUpdate {
  std::string operator()(const AddSchema& it) const {
    const std::vector<Number>& identifiers = it.schema.identifierFieldIds;
    return showValue(it.schema.fields) +
           (identifiers.empty() ? "" : " identified by " + showValue(identifiers));
  }
  std::string operator()(const AddSpec& it) const {
    std::string text;
    for (const PartitionField& field : it.spec.fields) {
      text += fmt::format("{}{} = {}({})", text.empty() ? "" : ", ", inQuotes(field.name),
                          printable(field.transform), field.sourceId);
    }
    return "[" + text + "]";
  }
  std::string operator()(const AddSortOrder& it) const {
    std::string text;
    for (const SortField& field : it.order.fields) {
      text += printable(fmt::format("{}{}({}) {} {}", text.empty() ? "" : ", ", field.transform,
                                    field.sourceId, field.direction, field.nullOrder));
    }
    return "[" + text + "]";
  }
  std::string operator()(const AddSnapshot& it) const {
    const Snapshot& snapshot = it.snapshot;
    return fmt::format("{}{} (sequence number {}{})", snapshot.id,
                       snapshot.parentId ? " after " + showValue(snapshot.parentId) : "",
                       snapshot.sequenceNumber,
                       snapshot.firstRowId ? ", first row " + showValue(snapshot.firstRowId) : "");
  }
  std::string operator()(const SetRef& it) const {
    return inQuotes(it.name) + " " + showValue(it.ref);
  }
  std::string operator()(const SetLocation& it) const { return showPlace(it.location); }
  std::string operator()(const SetStatistics& it) const {
    return fmt::format("of {} {}", it.file.id, showPlace(it.file.path));
  }
  std::string operator()(const SetPartitionStatistics& it) const {
    return fmt::format("of {} {}", it.file.id, showPlace(it.file.path));
  }
  std::string operator()(const AddViewVersion& it) const {
    std::string text;
    for (const Representation& query : it.version.representations) {
      text += fmt::format("{}: {}, ", printable(query.dialect), inQuotes(query.sql));
    }
    return fmt::format("({}schema {})", text, it.version.schemaId);
  }
  std::string operator()(const UnknownUpdate& /*it*/) const { return ""; }
  /// The others have one member.
  template <typename Kind>
  std::string operator()(const Kind& it) const {
    return showValue(it.*std::get<0>(kMembers<Kind>).field);
  }
};

std::string showCommit(const Commit& commit) {
  std::string text;
  for (const Requirement& requirement : commit.requirements) {
    text += (text.empty() ? "" : "; ") + showRequirement(requirement);
  }
  for (const Update& update : commit.updates) {
    if (text.size() > kLongestCommit) {
      return text + fmt::format("; … ({} updates in all)", commit.updates.size());
    }
    const std::string arguments = std::visit(ShowUpdate(), update);
    text += fmt::format("{}{}{}{}", text.empty() ? "" : "; ", nameOf(update),
                        arguments.empty() ? "" : " ", arguments);
  }
  return text.empty() ? "with no update" : text;
}

}  // namespace

std::string showValue(const Properties& map) { return show(Reply::ok(map)); }

std::string showValue(const Field& field) {
  return fmt::format(
      "{} {}: {}{}{}{}{}{}", field.id, show(Namespace{field.name}), printable(field.type),
      field.fields.empty() ? "" : showValue(field.fields), field.required ? " required" : "",
      field.doc ? " doc " + inQuotes(*field.doc) : "",
      field.initialDefault ? " initial-default " + printable(*field.initialDefault) : "",
      field.writeDefault ? " write-default " + printable(*field.writeDefault) : "");
}

std::string showRequirement(const Requirement& requirement) {
  const RequirementForm& form = describe(requirement.type);
  return std::string(form.name) + (form.textKey.empty() ? "" : " " + inQuotes(requirement.text)) +
         (form.numberKey.empty() ? ""
          : requirement.number   ? " " + showValue(requirement.number)
                                 : " null");
}

std::string showRequest(const Call& call) {
  const Request& request = requestOf(call);
  std::string text = describe(call.op).takes(args::kCommit) ? " " + showCommit(commitOf(call)) : "";
  for (std::size_t index = 0; index < call.otherTables.size(); ++index) {
    text += ", and " + show(call.otherTables[index]) + " " + showCommit(commitOf(call, index + 1));
  }
  text += request.metadataLocation.empty() ? "" : " from " + showPlace(request.metadataLocation);
  text += request.overwrite ? " overwrite" : "";
  text += request.omitOptional ? " without optional members" : "";
  text += request.refsOnly ? " snapshots=refs" : "";
  text += request.ifNoneMatch.empty() ? "" : " if-none-match " + printable(request.ifNoneMatch, 16);
  return text;
}

}  // namespace catspec::iceberg
