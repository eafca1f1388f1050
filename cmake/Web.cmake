# An export for the web or Windows compiles the runtime with the user's own tools, so its sources go with Lathe.
set(web_share ${CMAKE_BINARY_DIR}/share/lathe)
file(MAKE_DIRECTORY ${web_share})
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/src ${web_share}/src SYMBOLIC)
foreach(made glsl.c)
  file(CREATE_LINK ${CMAKE_BINARY_DIR}/${made} ${web_share}/${made} SYMBOLIC)
  install(FILES ${CMAKE_BINARY_DIR}/${made} DESTINATION share/lathe)
endforeach()

install(DIRECTORY src/runtime DESTINATION share/lathe/src PATTERN *linux.c EXCLUDE)
install(DIRECTORY src/tools/export/libraries DESTINATION share/lathe/src/tools/export)
