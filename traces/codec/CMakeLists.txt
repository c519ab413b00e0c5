catspec_library(codec
  SOURCES
    codec.cpp
    decode_call.cpp
    decode_reply.cpp
    decode_values.cpp
    descriptor.cpp
    encode_call.cpp
    encode_reply.cpp
    encode_values.cpp
    iceberg_codec.cpp
    iceberg_values.cpp
    json_document.cpp
    json_parser.cpp
    json_writer.cpp
    mark_codec.cpp
    row_codec.cpp
    secret_commands.cpp
    secret_echoes.cpp
    secret_spans.cpp
    secrets.cpp
  PUBLIC catspec::contract nlohmann_json::nlohmann_json
  PRIVATE fmt::fmt PkgConfig::utf8proc)
target_include_directories(catspec_codec SYSTEM PRIVATE ${CATSPEC_RAPIDJSON_INCLUDE_DIR})

# The parser's inner loop is inlined fully only in a translation unit of its own.
catspec_optimise_part(catspec_codec parser HOT "^json_parser")
