# liblathe.a: the runtime with a `main`, which an export links the scripts against.
file(GLOB player_sources CONFIGURE_DEPENDS src/runtime/player/*.c)
list(FILTER player_sources EXCLUDE REGEX "_web\\.c$")
add_library(player STATIC ${player_sources} ${maths_object} 
            "$<FILTER:$<TARGET_OBJECTS:runtime>,EXCLUDE,/(all_features|built_in_font)\\.c>")
target_include_directories(player PRIVATE include src)
target_link_libraries(player PRIVATE PkgConfig::RUNTIME)
set_target_properties(player PROPERTIES OUTPUT_NAME lathe ARCHIVE_OUTPUT_DIRECTORY lib)
target_compile_options(player PRIVATE -ffunction-sections -fdata-sections)
target_compile_options(runtime PRIVATE -ffunction-sections -fdata-sections)
add_dependencies(lathe player)
install(TARGETS player DESTINATION lib)
