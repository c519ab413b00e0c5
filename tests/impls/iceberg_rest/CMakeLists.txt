find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)

catspec_test(iceberg_rest
  SOURCES
    auth_test.cpp
    aws_signing_test.cpp
    curl_race_test.cpp
    curl_reproduction_test.cpp
    failures_test.cpp
    live_server_test.cpp
    mock_server.cpp
    reply_parser_test.cpp
    requests_test.cpp
    routes_test.cpp
    tables_test.cpp
    text_test.cpp
    transport_test.cpp
    views_test.cpp
  LINKS
    catspec::iceberg_rest nlohmann_json::nlohmann_json OpenSSL::SSL PkgConfig::HTTPLIB
    Threads::Threads)
