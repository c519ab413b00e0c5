# 7.80 brought the callback that keeps libcurl from sending a write twice.
find_package(CURL 7.80 REQUIRED)

catspec_library(iceberg_rest
  SOURCES
    aws_signing.cpp
    commit_requests.cpp
    credentials.cpp
    curl_race.cpp
    curl_reproduction.cpp
    curl_script.cpp
    curl_transfer.cpp
    errors.cpp
    evidence.cpp
    http.cpp
    partitioning.cpp
    race_outcomes.cpp
    rehearsal.cpp
    reply_parser.cpp
    request_parser.cpp
    response_facts.cpp
    rest_catalog.cpp
    retry.cpp
    route_finder.cpp
    routes.cpp
    schema.cpp
    schema_evolution.cpp
    session.cpp
    settings.cpp
    tables.cpp
    text.cpp
    trusted_certificates.cpp
    views.cpp
    wire.cpp
  PUBLIC catspec::contract
  PRIVATE catspec::codec CURL::libcurl fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
catspec_optimise(catspec_iceberg_rest COLD)
