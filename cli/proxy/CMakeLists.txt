find_package(Boost REQUIRED)
find_package(CURL REQUIRED)
find_package(ZLIB REQUIRED)

# Only the command links this, and it is not installed.
catspec_library(proxy
  SOURCES
    exchange_secrets.cpp
    http_message.cpp
    http_server.cpp
    paged_listings.cpp
    recorded_reply.cpp
    rest_proxy.cpp
    rest_recorder.cpp
    trace_log.cpp
    upstream.cpp
  PRIVATE
    catspec::codec catspec::iceberg_rest catspec::trace_files Boost::headers CURL::libcurl fmt::fmt
    Threads::Threads ZLIB::ZLIB)

catspec_optimise(catspec_proxy COLD)
# The coroutines of Boost 1.74 do not compile with g++ 12.
target_compile_definitions(catspec_proxy PRIVATE BOOST_ASIO_DISABLE_CO_AWAIT)
