# The renderer's GLSL files, as the texts that runtime/render/glsl.h declares.
if(CMAKE_SCRIPT_MODE_FILE)
  set(code "")
  foreach(file IN LISTS FILES)
    cmake_path(GET file STEM name)
    file(READ ${file} text)
    string(REGEX REPLACE " *//[^\n]*" "" text "${text}") # Players need no comments.
    string(REGEX REPLACE "\n *" "\\\\n\"\n\"" text "${text}")
    string(APPEND code "const char glsl_${name}[] = \"${text}\";\n")
  endforeach()
  file(WRITE glsl.c "${code}")
  return()
endif()

file(GLOB glsl_files CONFIGURE_DEPENDS src/runtime/render/glsl/*.glsl)
add_custom_command(OUTPUT glsl.c COMMAND ${CMAKE_COMMAND} "-DFILES=${glsl_files}" -P ${CMAKE_CURRENT_LIST_FILE}
                   DEPENDS ${glsl_files} ${CMAKE_CURRENT_LIST_FILE} VERBATIM)
target_sources(runtime PRIVATE ${CMAKE_BINARY_DIR}/glsl.c)
