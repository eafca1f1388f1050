# Each folder uses only those above it. Includes are checked before anything is compiled, so that
# the compiler's complaint about a missing library does not hide the cause.
set(folder_rules ${CMAKE_SOURCE_DIR}/docs/architecture.md ${CMAKE_SOURCE_DIR}/cmake/CheckFolders.cmake)

function(lathe_check_folders name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" OBJECTS DEPENDS)
  add_custom_command(OUTPUT ${name}.checked
                     COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_SOURCE_DIR} -DNM=${CMAKE_NM}
                             "-DOBJECTS=${arg_OBJECTS}" -P ${CMAKE_SOURCE_DIR}/cmake/CheckFolders.cmake
                     COMMAND ${CMAKE_COMMAND} -E touch ${name}.checked
                     DEPENDS ${folder_rules} ${arg_DEPENDS} ${arg_OBJECTS}
                     COMMENT "Checking the ${name} between folders and files" VERBATIM)
  add_custom_target(check_${name} ALL DEPENDS ${name}.checked)
endfunction()

file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS src/*.c src/*.cpp src/*.h include/*.h)
lathe_check_folders(includes DEPENDS ${all_sources})
foreach(target runtime tools cli importer editor_model editor_ui)
  add_dependencies(${target} check_includes)
endforeach()

set(parts runtime tools cli importer editor_model editor_ui)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
lathe_check_folders(symbols OBJECTS "${objects}" DEPENDS ${parts})
