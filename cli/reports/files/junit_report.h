// junit.xml, for CI servers.
#pragma once

#include <string>

#include "catspec/cli/reports/publish.h"

namespace catspec::cli {

/// One `<testsuite>` with a case for each rule and each regression, and one for the run reaching
/// its end. It has a failure or an error exactly when the exit status is not 0.
std::string junitSuite(const Report& report, const Publication& publication);

/// The document around some suites. Throws std::invalid_argument if they are not XML.
std::string junitDocument(const std::string& suites);

}  // namespace catspec::cli
