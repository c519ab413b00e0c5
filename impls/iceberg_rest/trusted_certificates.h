// Which certificates a client trusts if it is not told.
#pragma once

#include <string>

namespace catspec::iceberg_rest {

/// The PEM file that SSL_CERT_FILE names, or else this system's; empty if there is neither. libcurl
/// knows only the path of the system that built it, and a wheel takes it to others.
std::string systemCaFile();

}  // namespace catspec::iceberg_rest
