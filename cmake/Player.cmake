# liblathe.a: the runtime with a `main`, which an export links the scripts against.
add_library(player STATIC src/runtime/player/player.c src/runtime/player/main_linux.c
            src/runtime/player/script_files.c $<TARGET_OBJECTS:runtime>)
target_include_directories(player PRIVATE include src)
target_link_libraries(player PRIVATE PkgConfig::RUNTIME)
set_target_properties(player PROPERTIES OUTPUT_NAME lathe ARCHIVE_OUTPUT_DIRECTORY lib)
target_compile_options(player PRIVATE -ffunction-sections -fdata-sections)
target_compile_options(runtime PRIVATE -ffunction-sections -fdata-sections)
add_dependencies(lathe player)
install(TARGETS player DESTINATION lib)
