#include "catspec/impls/iceberg_rest/trusted_certificates.h"

#include <curl/curl.h>
#include <unistd.h>

#include <cstdlib>
#include <initializer_list>

namespace catspec::iceberg_rest {

std::string systemCaFile() {
  for (const char* const file : std::initializer_list<const char*>{
           std::getenv("SSL_CERT_FILE"), curl_version_info(CURLVERSION_NOW)->cainfo,
           "/etc/ssl/certs/ca-certificates.crt",                 // Debian, Arch
           "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // Red Hat, Amazon Linux
           "/etc/ssl/ca-bundle.pem",                             // SUSE
           "/etc/ssl/cert.pem"}) {
    if (file != nullptr && access(file, R_OK) == 0) {
      return file;
    }
  }
  return "";
}

}  // namespace catspec::iceberg_rest
