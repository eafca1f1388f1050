# `lathe-import`, the one program that links Assimp. From an archive it takes only what it calls.
pkg_check_modules(IMPORTER REQUIRED IMPORTED_TARGET assimp glib-2.0)
add_library(runtime_archive STATIC $<TARGET_OBJECTS:runtime>)
lathe_library(importer tools/import)
target_sources(importer PRIVATE src/tools/project/files.c src/tools/syntax/file_bytes.c)
target_link_libraries(importer PUBLIC PkgConfig::IMPORTER)

add_executable(lathe-import)
target_link_libraries(lathe-import PRIVATE importer runtime_archive PkgConfig::IMPORTER m)
set_target_properties(lathe-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
add_dependencies(lathe lathe-import)
install(TARGETS lathe-import DESTINATION bin)
