# A fifth of a check's own time goes to allocating, which mimalloc about halves. Only programs link
# it, never the libraries, and only in a release build: the sanitizers bring their own allocator.

option(CATSPEC_MIMALLOC "Link the command with mimalloc, if it is installed" ON)
if(CATSPEC_MIMALLOC AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  find_package(mimalloc CONFIG QUIET)
endif()

function(catspec_link_allocator target)
  if(CATSPEC_MIMALLOC AND mimalloc_FOUND)
    # mimalloc's own operator new aborts when memory runs out. The standard library's throws, and
    # calls mimalloc's malloc.
    target_link_libraries(${target} PRIVATE -Wl,--no-as-needed stdc++ mimalloc)
  endif()
endfunction()
