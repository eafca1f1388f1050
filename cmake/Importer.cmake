# `lathe-import`, the one program that links the readers of models, pictures and sounds.
# From an archive it takes only what it calls.
pkg_check_modules(IMPORTER REQUIRED IMPORTED_TARGET assimp tinygltf draco librsvg-2.0
                  libwebpdemux zlib sndfile vorbisenc vorbis ogg)
add_library(runtime_archive STATIC $<TARGET_OBJECTS:runtime>)
lathe_library(importer tools/import)
target_sources(importer PRIVATE src/tools/project/files.c src/tools/syntax/file_bytes.c)
target_link_libraries(importer PUBLIC PkgConfig::IMPORTER)
target_compile_options(importer PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1 -g1>) # Or it is slow to build.

add_executable(lathe-import)
target_link_libraries(lathe-import PRIVATE importer runtime_archive PkgConfig::IMPORTER m)
set_target_properties(lathe-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
add_dependencies(lathe lathe-import)
install(TARGETS lathe-import DESTINATION bin)
