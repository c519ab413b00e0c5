// Keeps credentials out of traces, reports and logs.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "catspec/model/contract/step.h"

namespace catspec {

/// What stands in for every secret.
inline constexpr std::string_view kSecretMask = "***";

/// The values of secrets that have been seen, to be found again in free text.
using Secrets = std::set<std::string>;

/// Whether an option, property or variable of that name probably holds a credential, as do
/// `s3.secret-access-key`, `jdbc.password`, `API_TOKEN` and every `header.NAME`.
bool looksSecret(std::string_view key);

/// Makes `looksSecret` true of one more key, for the whole process. Call it before any thread
/// starts.
void declareSecretKey(std::string key);

/// `text` with the credentials masked that show by their form: the password of a URL or a JDBC
/// string, the value in `password=x` or `"token": "x"`, and a bearer token. It adds them to
/// `found`, if given.
std::string maskCredentials(std::string_view text, Secrets* found = nullptr);

/// A shell command with its credentials masked, which are added to `found` as the program would get
/// them: those that show by their form, and whole values as in `--token X`, `PASSWORD=X` and
/// `-H 'NAME: X'`, also in a command inside a word.
std::string maskCommand(std::string_view command, Secrets& found);

/// `text` with each of `secrets` masked, also where it is escaped, percent-encoded or cut off, and
/// as by `maskCredentials`. A secret that could be an ordinary word or number is left where it is
/// part of a longer name, a key of JSON, or a bare value of JSON.
std::string scrubSecrets(std::string_view text, const Secrets& secrets);

/// Masks the values of secret-looking keys and the credentials inside other values, and adds both
/// to `seen`.
void maskSecrets(Properties& properties, Secrets& seen);

/// Masks the options, properties, SQL configs and `setProperty` values of a call and its reply,
/// and adds them to `seen`. The reply's message is scrubbed of all in `seen`.
void maskSecrets(Step& step, Secrets& seen);

/// Likewise, for a step on its own.
void maskSecrets(Step& step);

}  // namespace catspec
