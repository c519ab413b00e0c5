// From a method that returns or throws to a reply.
#pragma once

#include <exception>
#include <new>

#include "catspec/model/contract/reply.h"

namespace catspec {

/// What `method` returns, or the error that it throws. An exception that the contract does not name
/// is of class `Other`. A TargetError and a lack of memory pass through, since they are no answer
/// of the catalog's.
template <typename Method>
Reply replyOf(Method method) {
  try {
    return Reply::ok(method());
  } catch (const CatalogError& error) {
    return Reply::failure(error);
  } catch (const TargetError&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return Reply::failure(ErrorClass::Other, error.what());
  }
}

}  // namespace catspec
